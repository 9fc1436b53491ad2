pkg_check_modules(re2 REQUIRED IMPORTED_TARGET GLOBAL re2)

# Each shared library adds to every tool's start. A newer RE2 brings Abseil along and stays shared, and a
# shared object cannot take the static library, which may not be position-independent.
find_library(PGNKIT_RE2_STATIC libre2.a HINTS ${re2_LIBRARY_DIRS})
set(re2_library PkgConfig::re2)
if(PGNKIT_RE2_STATIC AND re2_STATIC_LIBRARIES STREQUAL re2 AND NOT SKBUILD)
  find_package(Threads REQUIRED)
  set(re2_library ${PGNKIT_RE2_STATIC} Threads::Threads)
endif()

pgnkit_library(query
  SOURCES board_search.cpp comparison.cpp condition.cpp lexer.cpp parser.cpp query.cpp term.cpp vocabulary.cpp
  PUBLIC pgnkit::record
  PRIVATE ${re2_library})
target_include_directories(pgnkit_query PRIVATE ${re2_INCLUDE_DIRS})
