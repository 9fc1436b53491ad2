find_package(TBB REQUIRED)

pgnkit_library(archive
  SOURCES archive.cpp game_cutter.cpp recognise.cpp seams.cpp
  PUBLIC pgnkit::batch pgnkit::record
  PRIVATE TBB::tbb)
