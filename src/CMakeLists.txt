include(ac3Dependencies)
find_package(nlohmann_json REQUIRED)
find_path(AC3_STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)
find_file(AC3_LABEL_FONT Inter-Regular.otf PATHS /usr/share/fonts/opentype/inter REQUIRED)

add_library(ac3 STATIC)
add_library(ac3::ac3 ALIAS ac3)
ac3_add_directory_sources(ac3)
ac3_compile_options(ac3)
target_compile_features(ac3 PUBLIC cxx_std_23)
target_compile_definitions(ac3 PRIVATE AC3_LABEL_FONT="${AC3_LABEL_FONT}")
# Without it GCC does not vectorise the rasteriser's loops that compare floats. It changes no result.
target_compile_options(ac3 PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math>)
# The programs and tests also include the headers in src/, which are not installed.
target_include_directories(ac3 PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(ac3 SYSTEM PRIVATE ${AC3_STB_INCLUDE_DIR})
target_link_libraries(ac3
  PUBLIC fmt::fmt glm::glm
  PRIVATE ${AC3_PRIVATE_LIBRARIES} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(WIN32)
  # Boost.Nowide converts paths and arguments between UTF-16 and UTF-8.
  find_package(Boost CONFIG REQUIRED)
  target_link_libraries(ac3 PUBLIC $<BUILD_INTERFACE:Boost::headers>)
endif()
