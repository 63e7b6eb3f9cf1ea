find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_executable(ac3tool)
ac3_add_directory_sources(ac3tool)
ac3_compile_options(ac3tool)
target_link_libraries(ac3tool PRIVATE ac3_cli nlohmann_json::nlohmann_json Threads::Threads)
ac3_install_program(ac3tool)
