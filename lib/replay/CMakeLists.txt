pgnkit_library(replay
  SOURCES findings_log.cpp lanes.cpp lookahead.cpp outcome.cpp policy.cpp replayer.cpp routine.cpp strict.cpp
          strict_layout.cpp strict_tags.cpp tags.cpp text_faults.cpp verdict.cpp walk.cpp
  PUBLIC pgnkit::chess pgnkit::pgn
  PRIVATE pgnkit::winnable $<BUILD_INTERFACE:PkgConfig::highway>)
