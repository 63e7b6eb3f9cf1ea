# What the static library links to. The build and the installed package both read this file.
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(ac3_isal REQUIRED IMPORTED_TARGET libisal)
pkg_search_module(ac3_spng REQUIRED IMPORTED_TARGET spng libspng)
pkg_check_modules(ac3_nettle REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(ac3_uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(ac3_minizip REQUIRED IMPORTED_TARGET minizip)
pkg_check_modules(ac3_xxhash REQUIRED IMPORTED_TARGET libxxhash)

set(AC3_PRIVATE_LIBRARIES
    TBB::tbb
    Iconv::Iconv
    PkgConfig::ac3_uv
    ZLIB::ZLIB
    PkgConfig::ac3_isal
    PkgConfig::ac3_spng
    PkgConfig::ac3_nettle
    PkgConfig::ac3_minizip
    PkgConfig::ac3_xxhash)
