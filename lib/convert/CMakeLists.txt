find_package(simdjson REQUIRED)

pgnkit_library(convert
  SOURCES convert.cpp formats.cpp json_game.cpp json_input.cpp json_split.cpp lichess_game.cpp pgn_format.cpp
  PUBLIC pgnkit::archive
  PRIVATE simdjson::simdjson)
