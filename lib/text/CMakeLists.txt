find_package(simdjson REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)
# Only the kinds that vectors.h chooses from. Nothing but a debug assertion needs the library itself.
target_compile_definitions(PkgConfig::highway INTERFACE "HWY_DISABLED_TARGETS=(HWY_SSE4|(HWY_AVX3-1))")

pgnkit_library(text
  SOURCES csv.cpp encoding.cpp json.cpp lines.cpp names.cpp vectors.cpp
  PUBLIC fmt::fmt
  PRIVATE simdjson::simdjson Iconv::Iconv $<BUILD_INTERFACE:PkgConfig::highway>)
