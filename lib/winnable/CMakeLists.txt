pgnkit_library(winnable SOURCES winnable.cpp PUBLIC pgnkit::chess)
