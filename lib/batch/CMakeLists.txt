find_package(TBB REQUIRED)

pgnkit_library(batch
  SOURCES block.cpp chunker.cpp cores.cpp frames.cpp large_buffer.cpp part.cpp pipeline.cpp planner.cpp progress.cpp
          read_ahead.cpp segment.cpp shard.cpp
  PRIVATE pgnkit::io TBB::tbb fmt::fmt)
