add_subdirectory(ac3tool)
if(AC3_BUILD_VIEWER)
  add_subdirectory(ac3view)
endif()
