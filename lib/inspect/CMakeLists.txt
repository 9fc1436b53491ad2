find_package(TBB REQUIRED)

pgnkit_library(inspect
  SOURCES inspection.cpp inspection_json.cpp inspection_text.cpp perft.cpp request.cpp
  PUBLIC pgnkit::positions
  PRIVATE TBB::tbb)
