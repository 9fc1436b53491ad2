pgnkit_library(report
  SOURCES diagnostic.cpp findings_report.cpp game_report.cpp svg.cpp
  PUBLIC pgnkit::record)
