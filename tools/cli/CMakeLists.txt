find_package(CLI11 REQUIRED)

add_library(ac3_cli STATIC)
ac3_add_directory_sources(ac3_cli)
ac3_compile_options(ac3_cli)
target_include_directories(ac3_cli PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_compile_definitions(ac3_cli PRIVATE AC3_VERSION="${PROJECT_VERSION}")
target_link_libraries(ac3_cli PUBLIC ac3 PRIVATE CLI11::CLI11)

# Installs a program that parses with ac3_cli, and the man page and completion that it writes for itself.
function(ac3_install_program program)
  install(TARGETS ${program})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release)
    # Debian 12's libstdc++ lacks the symbols that GCC 16 uses, and dpkg-shlibdeps does not detect that.
    # libgcc stays shared: with a second unwinder, an exception that passes through a shared library aborts.
    target_link_options(${program} PRIVATE -static-libstdc++)
  endif()
  if(CMAKE_CROSSCOMPILING OR WIN32)
    return()
  endif()
  set(directory ${CMAKE_CURRENT_BINARY_DIR})
  add_custom_command(TARGET ${program} POST_BUILD
    COMMAND ${program} --man-page > ${directory}/${program}.1
    COMMAND ${program} --completion > ${directory}/${program}.bash)
  install(FILES ${directory}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${directory}/${program}.bash RENAME ${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endfunction()
