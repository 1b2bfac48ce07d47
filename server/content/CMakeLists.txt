add_part(content PUBLIC sim PRIVATE PkgConfig::yaml PkgConfig::msgpack PkgConfig::expat
         PkgConfig::jansson PkgConfig::sodium PkgConfig::zlib PkgConfig::zstd)
file(GLOB tiled_sources CONFIGURE_DEPENDS tiled/*.c)
target_sources(content PRIVATE ${tiled_sources})
target_include_directories(content PRIVATE .)
file(GLOB scenarios CONFIGURE_DEPENDS ../scenarios/*.yaml)
embed_files(content embedded_scenarios ${scenarios})
