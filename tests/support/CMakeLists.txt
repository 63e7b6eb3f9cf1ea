add_library(ac3_test_support STATIC)
ac3_add_directory_sources(ac3_test_support)
ac3_compile_options(ac3_test_support)
target_include_directories(ac3_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(ac3_test_support PRIVATE AC3_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                           AC3_SOURCE_DIR="${PROJECT_SOURCE_DIR}" AC3_SHARED_DIR="${AC3_SHARED_DIR}")
target_link_libraries(ac3_test_support PUBLIC ac3 nlohmann_json::nlohmann_json)
# The benchmarks' baselines are defined at -O2.
set_source_files_properties(reference_ulz.cpp PROPERTIES COMPILE_OPTIONS -O2)
