pgnkit_library(filter
  SOURCES file_names.cpp filter.cpp sample.cpp split.cpp
  PUBLIC pgnkit::archive pgnkit::io pgnkit::query pgnkit::splice)
