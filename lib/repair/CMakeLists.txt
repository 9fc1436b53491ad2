pgnkit_library(repair
  SOURCES ambiguity.cpp characters.cpp destination.cpp diff.cpp edit.cpp fix.cpp fixer.cpp in_place.cpp line.cpp
          movetext.cpp numbers.cpp rescue.cpp result.cpp suggest.cpp tags.cpp typo.cpp
  PUBLIC pgnkit::archive pgnkit::io pgnkit::report pgnkit::splice)
