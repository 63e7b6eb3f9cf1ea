add_executable(ac3bench
  baselines.cpp
  bench.cpp
  demo_bench.cpp
  disc_bench.cpp
  doom_bench.cpp
  extract_bench.cpp
  main.cpp
  patch_bench.cpp
  sky_bench.cpp
  timing.cpp
  tree_bench.cpp
  ulz_bench.cpp)
ac3_compile_options(ac3bench)
target_link_libraries(ac3bench PRIVATE ac3_cli ac3_test_support)
add_dependencies(ac3bench ac3tool)
if(AC3_BUILD_VIEWER)
  target_sources(ac3bench PRIVATE view_bench.cpp)
  target_link_libraries(ac3bench PRIVATE ac3_view ac3_test_display)
  add_dependencies(ac3bench ac3view)
endif()
