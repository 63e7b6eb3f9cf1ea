include(${CMAKE_CURRENT_LIST_DIR}/ac3Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ac3Targets.cmake)
