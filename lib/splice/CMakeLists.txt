pgnkit_library(splice
  SOURCES edges.cpp joiner.cpp piece.cpp
  PUBLIC pgnkit::batch pgnkit::pgn)
