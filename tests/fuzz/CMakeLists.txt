find_package(simdjson REQUIRED)

# Built with -DPGNKIT_SANITIZE=fuzzer-no-link,..., this is the fuzzer. Otherwise it replays what was found.
if(PGNKIT_SANITIZE MATCHES fuzzer)
  add_executable(fuzz_test main.cpp targets.cpp)
  target_link_options(fuzz_test PRIVATE -fsanitize=fuzzer)
else()
  add_executable(fuzz_test found_test.cpp targets.cpp)
  target_compile_definitions(fuzz_test PRIVATE PGNKIT_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/inputs")
  target_link_libraries(fuzz_test PRIVATE GTest::gtest_main)
  gtest_discover_tests(fuzz_test DISCOVERY_MODE PRE_TEST)
endif()
target_include_directories(fuzz_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_test PRIVATE pgnkit::convert pgnkit::positions pgnkit::query simdjson::simdjson)
