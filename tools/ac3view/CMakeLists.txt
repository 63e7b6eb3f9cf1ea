find_package(PkgConfig REQUIRED)
find_package(SDL2 REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

find_program(AC3_GLAD glad REQUIRED)
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${AC3_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions "" --out-path ${glad} c
  VERBATIM)
add_library(ac3_glad STATIC ${glad}/src/gl.c)
target_include_directories(ac3_glad SYSTEM PUBLIC ${glad}/include)

# All but main(), so that tests and benchmarks can draw with it.
add_library(ac3_view STATIC)
ac3_add_directory_sources(ac3_view EXCLUDE main.cpp)
ac3_compile_options(ac3_view)
target_include_directories(ac3_view PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(ac3_view PUBLIC IMGUI_DEFINE_MATH_OPERATORS PRIVATE AC3_VERSION="${PROJECT_VERSION}")
target_link_libraries(ac3_view
  PUBLIC ac3_cli ac3_glad PkgConfig::imgui SDL2::SDL2 Threads::Threads ${CMAKE_DL_LIBS}
  PRIVATE nlohmann_json::nlohmann_json)
# Frame time is spent in the library and the driver, so -O3 would only slow the build.
target_compile_options(ac3_view PRIVATE $<$<CONFIG:Release>:-O1>)

find_file(AC3_STRONG_FONT Inter-SemiBold.otf PATHS /usr/share/fonts/opentype/inter REQUIRED)
find_file(AC3_MONO_FONT JetBrainsMono-Regular.ttf PATHS /usr/share/fonts/truetype/jetbrains-mono REQUIRED)
target_compile_definitions(ac3_view PRIVATE AC3_STRONG_FONT="${AC3_STRONG_FONT}" AC3_MONO_FONT="${AC3_MONO_FONT}")

add_executable(ac3view main.cpp)
ac3_compile_options(ac3view)
target_link_libraries(ac3view PRIVATE ac3_view)

ac3_install_program(ac3view)
install(FILES ac3view.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ac3view.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/128x128/apps)
install(FILES ac3view.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
