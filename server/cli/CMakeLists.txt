file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(salient ${sources})
target_link_libraries(salient PRIVATE host source soak report content PkgConfig::jansson PkgConfig::uv)
install(TARGETS salient)
