find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)

add_library(pgnkit_tools STATIC
  common/command_line.cpp common/generate.cpp common/help.cpp common/outputs.cpp common/pgn_options.cpp
  common/report_options.cpp common/session.cpp)
target_include_directories(pgnkit_tools PUBLIC .)
target_link_libraries(pgnkit_tools PUBLIC pgnkit::archive pgnkit::io pgnkit::report PRIVATE pgnkit::query Boost::program_options)
set_source_files_properties(common/command_line.cpp PROPERTIES COMPILE_DEFINITIONS PGNKIT_VERSION="${PROJECT_VERSION}")

add_custom_target(tools)

function(pgnkit_tool name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE pgnkit_tools ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(tools ${name})

  install(TARGETS ${name} RUNTIME COMPONENT tools)
  set(kinds man bash zsh fish)
  set(files ${name}.1 ${name} _${name} ${name}.fish)
  set(folders ${CMAKE_INSTALL_MANDIR}/man1 ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
              ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
  foreach(kind file folder IN ZIP_LISTS kinds files folders)
    set(path ${CMAKE_CURRENT_BINARY_DIR}/${file})
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:${name}>\" --generate ${kind} OUTPUT_FILE \"${path}\"
                                  COMMAND_ERROR_IS_FATAL ANY)" COMPONENT tools)
    install(FILES ${path} DESTINATION ${folder} COMPONENT tools)
  endforeach()
endfunction()

pgnkit_tool(pgn-check pgnkit::check)
pgnkit_tool(pgn-convert pgnkit::convert)
pgnkit_tool(fen-check pgnkit::positions)
pgnkit_tool(fen-inspect pgnkit::inspect)
pgnkit_tool(pgn-filter pgnkit::filter)
pgnkit_tool(pgn-stats pgnkit::stats)
pgnkit_tool(pgn-fix pgnkit::repair)
pgnkit_tool(pgn-dedupe pgnkit::dedupe)
