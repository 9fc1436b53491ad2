pgnkit_library(record
  SOURCES field.cpp finding_fields.cpp game_fields.cpp json.cpp json_moves.cpp move_fields.cpp notes.cpp record.cpp
          rows.cpp
  PUBLIC pgnkit::replay)
