if(NOT PGNKIT_PYTHON)
  return()
endif()

find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "pgnkit needs Python 3.11 or later with its headers. On Debian or Ubuntu:\n"
                      "  sudo apt-get install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(re2 REQUIRED re2)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS module.cpp)
target_compile_options(nanobind-static PRIVATE -w)
target_compile_definitions(_core PRIVATE PGNKIT_VERSION="${PROJECT_VERSION}")
# The tools may link RE2 statically, from code that a shared object cannot hold. With the shared library
# named first, the linker takes nothing from the static one.
target_link_libraries(_core PRIVATE -Wl,--push-state,--no-as-needed ${re2_LINK_LIBRARIES} -Wl,--pop-state
                                    pgnkit::python)
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)

# Found only now, or nanobind would take it in place of its own, newer copy.
find_package(tsl-robin-map REQUIRED)
pgnkit_library(python
  SOURCES array.cpp game.cpp jobs.cpp run.cpp table.cpp
  PUBLIC pgnkit::archive pgnkit::inspect pgnkit::io
  PRIVATE pgnkit::check pgnkit::positions pgnkit::query pgnkit::stats TBB::tbb tsl::robin_map)

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION pgnkit COMPONENT python)
  file(GLOB notice ${nanobind_ROOT}/../../nanobind-*.dist-info/licenses/LICENSE)
  if(notice)
    install(FILES ${notice} DESTINATION ${SKBUILD_METADATA_DIR}/licenses/third-party RENAME nanobind.txt
            COMPONENT python)
  endif()
  return()
endif()

# Without pip, the package is put together in python/ of the build folder, from links to its sources.
set(package ${PROJECT_BINARY_DIR}/python/pgnkit)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/pgnkit pgnkit/*.py pgnkit/*.pyi pgnkit/py.typed)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/pgnkit/${module} ${package}/${module} SYMBOLIC)
endforeach()
configure_file(pgn-parquet.in ${PROJECT_BINARY_DIR}/bin/pgn-parquet @ONLY FILE_PERMISSIONS
               OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
add_custom_target(pgn-parquet DEPENDS _core)
