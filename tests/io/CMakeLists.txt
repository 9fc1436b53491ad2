pgnkit_test(io pgnkit::io)
# CMake can write 7z archives, which saves the tests a package.
target_compile_definitions(io_test PRIVATE CMAKE_COMMAND="${CMAKE_COMMAND}")
