if((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "ac3 needs GCC 16 or later (or Clang 22 with its standard library), but ${CMAKE_CXX_COMPILER} "
                      "is version ${CMAKE_CXX_COMPILER_VERSION}. Set CXX, and configure a new build directory.")
endif()

# Options for the project's own code; generated and packaged code keeps its own.
function(ac3_compile_options target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers
    # Both compilers support #embed in C++23 mode as an extension. Clang also reports Catch2's __COUNTER__.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-c++26-extensions>
    "$<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions;-Wno-c2y-extensions>"
    # Fused multiply-adds round differently, and the same arguments must give the same image on every processor.
    -ffp-contract=off)
endfunction()
