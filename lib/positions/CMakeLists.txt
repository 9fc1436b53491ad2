find_package(TBB REQUIRED)

pgnkit_library(positions
  SOURCES check.cpp line.cpp line_report.cpp move_text.cpp normalize.cpp prospects.cpp reader.cpp summary.cpp
  PUBLIC pgnkit::batch pgnkit::report pgnkit::winnable
  PRIVATE pgnkit::archive TBB::tbb)
