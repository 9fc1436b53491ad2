find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)

# xxHash is compiled in from its header, which spares a shared library.
pkg_check_modules(xxhash REQUIRED libxxhash)
add_library(xxhash_inline INTERFACE)
target_include_directories(xxhash_inline SYSTEM INTERFACE ${xxhash_INCLUDE_DIRS})
target_compile_definitions(xxhash_inline INTERFACE XXH_INLINE_ALL)

# One static library a folder, named pgnkit::<folder>.
function(pgnkit_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(pgnkit_${name} STATIC ${arg_SOURCES})
  add_library(pgnkit::${name} ALIAS pgnkit_${name})
  target_compile_features(pgnkit_${name} PUBLIC cxx_std_20)
  target_include_directories(pgnkit_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>)
  target_link_libraries(pgnkit_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
