# pip must not install system packages, so a build under pip names those of packages.txt that it lacks.

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/packages.txt wanted REGEX "^build ")
string(REGEX MATCHALL "[^ ;]+-dev" wanted "${wanted}")

find_program(PGNKIT_DPKG_QUERY dpkg-query)
if(NOT PGNKIT_DPKG_QUERY)
  list(JOIN wanted " " wanted)
  message(STATUS "pgnkit needs g++, pkg-config and the equivalents of these Debian packages: ${wanted}")
  return()
endif()

execute_process(COMMAND ${PGNKIT_DPKG_QUERY} --show [[--showformat=${Package}=${db:Status-Status};]] ${wanted}
                OUTPUT_VARIABLE states ERROR_QUIET)
set(missing)
find_program(PGNKIT_COMPILER NAMES $ENV{CXX} c++ g++ clang++ NO_CACHE)
if(NOT PGNKIT_COMPILER AND NOT DEFINED ENV{CXX})
  list(APPEND missing g++)
endif()
find_program(PGNKIT_PKG_CONFIG NAMES pkg-config pkgconf NO_CACHE)
if(NOT PGNKIT_PKG_CONFIG)
  list(APPEND missing pkg-config)
endif()
foreach(package IN LISTS wanted)
  if(NOT "${package}=installed" IN_LIST states)
    list(APPEND missing ${package})
  endif()
endforeach()

if(missing)
  list(JOIN missing " " missing)
  message(FATAL_ERROR "pgnkit needs system packages that are missing. Install them with:\n"
                      "  sudo apt-get install ${missing}\n"
                      "If they come from elsewhere, such as conda, set CMAKE_ARGS=-DPGNKIT_CHECK_PACKAGES=OFF.")
endif()
