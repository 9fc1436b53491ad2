# What `cmake --install` and CPack give besides the tools: the docs, and the libraries that work on text in
# memory, as a CMake package.
include(CMakePackageConfigHelpers)

install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT tools)
install(DIRECTORY docs data TYPE DOC COMPONENT tools)

# Only Debian and its kin can say whose code the tools hold, and only there is a .deb made.
if(EXISTS /etc/debian_version)
  string(CONFIGURE [[
    set(docs "@CMAKE_INSTALL_DOCDIR@")
    cmake_path(ABSOLUTE_PATH docs BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
    set(notices "$ENV{DESTDIR}${docs}/third-party")
    execute_process(COMMAND "@PROJECT_SOURCE_DIR@/scripts/notices" "${notices}" RESULT_VARIABLE failed)
    # An installation for one's own use can do without them.
    if(failed AND notices MATCHES _CPack_Packages)
      message(FATAL_ERROR "A package needs the third-party notices")
    endif()]] write_notices @ONLY)
  install(CODE "${write_notices}" COMPONENT tools)
endif()

foreach(name chess winnable text pgn replay record)
  set_target_properties(pgnkit_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS pgnkit_${name} EXPORT pgnkit ARCHIVE COMPONENT library
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pgnkit)
  install(DIRECTORY lib/${name} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pgnkit COMPONENT library
          FILES_MATCHING PATTERN *.h)
endforeach()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/pgnkit)
install(EXPORT pgnkit NAMESPACE pgnkit:: FILE pgnkit-targets.cmake DESTINATION ${package_dir} COMPONENT library)
file(CONFIGURE OUTPUT pgnkit-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(simdjson)
find_dependency(Iconv)
include(${CMAKE_CURRENT_LIST_DIR}/pgnkit-targets.cmake)
]])
write_basic_package_version_file(pgnkit-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/pgnkit-config.cmake ${PROJECT_BINARY_DIR}/pgnkit-config-version.cmake
        DESTINATION ${package_dir} COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The pgnkit maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL tools library)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libsimdjson-dev")
include(CPack)
