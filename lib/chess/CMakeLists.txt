pgnkit_library(chess
  SOURCES attacks.cpp board.cpp draws.cpp ending.cpp epd.cpp explain.cpp fen_read.cpp fen_write.cpp movegen.cpp position.cpp
          resolve.cpp san_parse.cpp san_write.cpp setup.cpp uci.cpp wording.cpp
  PRIVATE fmt::fmt)
