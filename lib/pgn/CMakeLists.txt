pgnkit_library(pgn
  SOURCES boundary.cpp comment.cpp game.cpp lexicon.cpp piece_letters.cpp prose.cpp reader.cpp scan_movetext.cpp
          scan_tags.cpp spelling.cpp tag_syntax.cpp tag_values.cpp typography.cpp writer.cpp
  PUBLIC pgnkit::chess pgnkit::text
  PRIVATE $<BUILD_INTERFACE:PkgConfig::highway>)
