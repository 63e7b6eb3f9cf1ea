add_test(NAME "install: tools/run.sh does the main job, and a second run keeps the user's changes"
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run_script_test.sh ${PROJECT_SOURCE_DIR} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_test(NAME "install: the scripts name the required compiler and CMake"
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/toolchain_check_test.sh ${PROJECT_SOURCE_DIR})

# A sanitized library cannot be linked by an ordinary program.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  add_test(NAME "install: a moved prefix runs the main job and builds the example in the docs"
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh prefix ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  add_test(NAME "install: the .deb runs the main job on Debian's own libstdc++"
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh deb ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
endif()

foreach(page README.md docs/layouts.md docs/missions.md docs/modding.md)
  add_test(NAME "docs: the shell examples of ${page} run"
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/examples_test.sh ${PROJECT_SOURCE_DIR}/${page} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
