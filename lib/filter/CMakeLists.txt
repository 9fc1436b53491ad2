pgnkit_library(filter
  SOURCES edges.cpp file_names.cpp filter.cpp joiner.cpp sample.cpp split.cpp spool.cpp
  PUBLIC pgnkit::archive pgnkit::io pgnkit::query)
