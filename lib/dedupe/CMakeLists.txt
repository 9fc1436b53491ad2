pgnkit_library(dedupe
  SOURCES card.cpp compare.cpp dedupe.cpp groups.cpp inputs.cpp ledger.cpp main_line.cpp names.cpp
          report.cpp survey.cpp tags.cpp
  PUBLIC pgnkit::archive pgnkit::io pgnkit::splice
  PRIVATE xxhash_inline)
