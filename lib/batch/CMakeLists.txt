find_package(TBB REQUIRED)

pgnkit_library(batch
  SOURCES block.cpp chunker.cpp cores.cpp large_buffer.cpp pipeline.cpp planner.cpp progress.cpp read_ahead.cpp
          segment.cpp
  PRIVATE pgnkit::io TBB::tbb fmt::fmt)
