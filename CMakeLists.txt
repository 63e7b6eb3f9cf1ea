cmake_minimum_required(VERSION 4.4)
project(ac3 VERSION 0.3.0 LANGUAGES C CXX
        DESCRIPTION "Open, explore and patch Ace Combat 3 discs, and draw their skies")

option(AC3_BUILD_VIEWER "Build ac3view, which needs SDL2, glad and Dear ImGui" ON)
option(AC3_BUILD_BENCHMARKS "Build ac3bench" OFF)
option(AC3_BUILD_FUZZERS "Build the libFuzzer targets (Clang only)" OFF)
option(CMAKE_UNITY_BUILD "Compile each module as one unit, which makes a first build several times faster" ON)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# The code has no C++ modules, and the scan would preprocess every file a second time.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/tools/cmake)

include(GNUInstallDirs)
include(CompilerOptions)
include(Sources)

# A module includes only the modules before it.
set(AC3_MODULES core io layout asset format psx render disc archive mission sky world doom source mod jobs demo)

add_subdirectory(src)
add_subdirectory(tools)
include(Packaging)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
