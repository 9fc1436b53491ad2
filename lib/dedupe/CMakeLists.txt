pkg_check_modules(xxhash REQUIRED libxxhash)

pgnkit_library(dedupe
  SOURCES card.cpp compare.cpp dedupe.cpp groups.cpp inputs.cpp ledger.cpp main_line.cpp names.cpp
          report.cpp survey.cpp tags.cpp
  PUBLIC pgnkit::archive pgnkit::io pgnkit::splice)
target_include_directories(pgnkit_dedupe PRIVATE ${xxhash_INCLUDE_DIRS})
target_compile_definitions(pgnkit_dedupe PRIVATE XXH_INLINE_ALL)
