# cmake -DROOT=checkout -DMODULES=core,io,... -P check_layering.cmake
cmake_minimum_required(VERSION 4.4)

# Fails if a file below the DIRECTORIES includes a header from one of the FORBIDDEN directories.
function(forbid_includes)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "DIRECTORIES;FORBIDDEN")
  list(TRANSFORM arg_DIRECTORIES REPLACE "(.+)" "${ROOT}/\\1/*.[ch]pp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files ${patterns})
  if(NOT files)
    message(FATAL_ERROR "No source files in ${arg_DIRECTORIES}")
  endif()
  list(JOIN arg_FORBIDDEN | alternatives)
  foreach(file IN LISTS files)
    file(STRINGS ${file} lines REGEX "^#include (<ac3/|\")(${alternatives})/")
    if(lines)
      message(SEND_ERROR "${file} must not have: ${lines}")
    endif()
  endforeach()
endfunction()

string(REPLACE "," ";" later_modules ${MODULES})
while(later_modules)
  list(POP_FRONT later_modules module)
  forbid_includes(DIRECTORIES include/ac3/${module} src/${module} FORBIDDEN ${later_modules} cli ac3tool ac3view)
endwhile()
forbid_includes(DIRECTORIES include/ac3/archive src/archive FORBIDDEN psx render)

forbid_includes(DIRECTORIES tools/cli FORBIDDEN ac3tool ac3view)
forbid_includes(DIRECTORIES tools/ac3tool FORBIDDEN ac3view)
forbid_includes(DIRECTORIES tools/ac3view FORBIDDEN ac3tool)

# Installed headers are usable without src/.
file(GLOB_RECURSE installed_headers ${ROOT}/include/*.hpp)
foreach(header IN LISTS installed_headers)
  file(STRINGS ${header} lines REGEX "^#include \"")
  if(lines)
    message(SEND_ERROR "${header} is installed, and must not have: ${lines}")
  endif()
endforeach()
