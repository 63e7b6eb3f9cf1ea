ac3_add_tests(ac3view EXCLUDE display.cpp
  # D-Bus and Mesa's driver leak, and the driver is unloaded before a suppression could name it.
  PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
target_link_libraries(ac3view_tests PRIVATE ac3_view ac3_test_display)
add_dependencies(ac3view_tests ac3view ac3tool)

# The benchmarks use it too.
add_library(ac3_test_display STATIC display.cpp)
ac3_test_options(ac3_test_display)
target_link_libraries(ac3_test_display PUBLIC ac3_test_support)
