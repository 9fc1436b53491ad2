pgnkit_library(check
  SOURCES check.cpp draw_report.cpp summary.cpp
  PUBLIC pgnkit::archive pgnkit::report)
