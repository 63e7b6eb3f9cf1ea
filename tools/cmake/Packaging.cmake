include(CMakePackageConfigHelpers)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/ac3)
install(TARGETS ac3 EXPORT ac3Targets)
install(EXPORT ac3Targets NAMESPACE ac3:: DESTINATION ${package_directory})
install(DIRECTORY include/ac3 TYPE INCLUDE)
write_basic_package_version_file(ac3ConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES tools/cmake/ac3Config.cmake tools/cmake/ac3Dependencies.cmake
              ${PROJECT_BINARY_DIR}/ac3ConfigVersion.cmake
        DESTINATION ${package_directory})
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The ac3 maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(AC3_BUILD_VIEWER)
  # SDL loads OpenGL at run time, where dpkg-shlibdeps cannot see it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mame-tools, fonts-vlgothic | fonts-noto-cjk")
# ffmpeg encodes clips; the others are what find_package(ac3) looks for.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "ffmpeg, pkg-config, libfmt-dev, libglm-dev, libisal-dev, libminizip-dev, libspng-dev, libtbb-dev, libuv1-dev, \
libxxhash-dev, nettle-dev, zlib1g-dev")
include(CPack)
