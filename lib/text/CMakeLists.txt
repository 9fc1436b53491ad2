find_package(simdjson REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)

pgnkit_library(text
  SOURCES csv.cpp encoding.cpp json.cpp lines.cpp names.cpp
  PUBLIC fmt::fmt
  PRIVATE simdjson::simdjson Iconv::Iconv PkgConfig::highway)
