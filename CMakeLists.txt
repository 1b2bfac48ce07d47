cmake_minimum_required(VERSION 3.21)
project(salient VERSION 0.1.0 DESCRIPTION "A headless, authoritative battlefield server" LANGUAGES C)

option(SALIENT_TESTS "Build the tests, which need Criterion" ON)
option(SALIENT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SALIENT_FUZZ "Build the targets in tests/fuzz for libFuzzer, which needs Clang" OFF)
option(SALIENT_BENCH "Build the benchmarks, which need Recast and a C++ compiler" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Asserts stay on: they guard against our own mistakes, and cost little.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g")
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")

add_compile_definitions(_POSIX_C_SOURCE=200809L SALIENT_VERSION="${PROJECT_VERSION}")
# Fused multiply-adds round differently, and a seed must give the same match everywhere.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wdouble-promotion -Wstrict-prototypes
                    -Wmissing-prototypes -Wno-missing-field-initializers
                    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
if(SALIENT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(SALIENT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl>=7.61)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet>=1.3.17)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat>=2.4)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc>=67 icu-i18n>=67)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.14)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng>=1.6.22)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium>=1.0.18)
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv>=1.44)
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets>=4.1)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1>=0.2.5)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib>=1.2.11)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd>=1.4)
pkg_search_module(msgpack REQUIRED IMPORTED_TARGET msgpack-c>=6.0 msgpack>=4.0)
# Debian 13's msgpack-c.pc names the relative folder "include", which CMake refuses.
list(FILTER msgpack_INCLUDE_DIRS INCLUDE REGEX "^/")
set_target_properties(PkgConfig::msgpack PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${msgpack_INCLUDE_DIRS}")

add_subdirectory(protocol)
add_subdirectory(server)
add_subdirectory(client-sample/example)
add_subdirectory(client-sample/terminal)
if(SALIENT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SALIENT_TESTS OR SALIENT_BENCH)
  add_subdirectory(tests/bench)
endif()

install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs client-sample/example TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Salient project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libwebsockets loads this at run time, so no scan of the binary finds it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libwebsockets-evlib-uv)
# For "salient ctl --url https://...".
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
include(CPack)
