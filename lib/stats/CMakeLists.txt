find_package(simdjson REQUIRED)
find_package(tsl-robin-map REQUIRED)

pgnkit_library(stats
  SOURCES aliases.cpp bins.cpp census.cpp charts.cpp clocks.cpp collect.cpp counters.cpp csv.cpp
          grouping.cpp groups.cpp html.cpp json_read.cpp json_write.cpp key.cpp listing.cpp opening_book.cpp
          question.cpp score.cpp sheets.cpp statistics.cpp table.cpp text_files.cpp
  PUBLIC pgnkit::archive pgnkit::report
  PRIVATE pgnkit::io simdjson::simdjson tsl::robin_map xxhash_inline)
