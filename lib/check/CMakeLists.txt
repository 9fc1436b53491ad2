pgnkit_library(check
  SOURCES check.cpp draw_report.cpp suggestions.cpp summary.cpp
  PUBLIC pgnkit::archive pgnkit::report
  PRIVATE pgnkit::repair)
