find_package(Catch2 2 REQUIRED)
find_package(nlohmann_json REQUIRED)
include(Catch)

set(AC3_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Optional directory of outside samples")

# CI must not pass by skipping the tests of samples that are present.
if(DEFINED ENV{CI} AND EXISTS ${AC3_SHARED_DIR})
  set(skip_property FAIL_REGULAR_EXPRESSION)
else()
  set(skip_property SKIP_REGULAR_EXPRESSION)
endif()

# Test code is large and runs briefly, so optimising it costs more than it saves.
function(ac3_test_options target)
  ac3_compile_options(${target})
  target_compile_options(${target} PRIVATE -O0)
endfunction()

# Builds the files of tests/NAME as one program: ac3_add_tests(NAME [EXCLUDE file...] [PROPERTIES name value...]).
function(ac3_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCLUDE;PROPERTIES")
  set(directory ${PROJECT_SOURCE_DIR}/tests/${name})
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  list(TRANSFORM arg_EXCLUDE PREPEND ${directory}/)
  list(REMOVE_ITEM sources ${arg_EXCLUDE})
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  ac3_test_options(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE ac3_test_support Catch2::Catch2WithMain)
  catch_discover_tests(${name}_tests TEST_PREFIX "${name}: "
                       PROPERTIES LABELS ${name} ${skip_property} "SKIPPED, needs" ${arg_PROPERTIES})
endfunction()

add_subdirectory(support)
foreach(name IN LISTS AC3_MODULES ITEMS ac3tool)
  ac3_add_tests(${name})
endforeach()
add_dependencies(ac3tool_tests ac3tool)
target_link_libraries(ac3tool_tests PRIVATE ac3_cli)

list(JOIN AC3_MODULES , modules)
add_test(NAME "layering: each module and program includes only what is below it"
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DMODULES=${modules}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/check_layering.cmake)

if(AC3_BUILD_VIEWER)
  add_subdirectory(ac3view)
endif()
if(AC3_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
add_subdirectory(fuzz)
add_subdirectory(install)
