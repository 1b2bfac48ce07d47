add_part(content PUBLIC base sim PRIVATE PkgConfig::yaml PkgConfig::msgpack PkgConfig::expat
         PkgConfig::jansson PkgConfig::sodium PkgConfig::zlib PkgConfig::zstd)
target_include_directories(content PRIVATE .)
set(built_in ${PROJECT_SOURCE_DIR}/server/scenarios)
file(GLOB scenarios CONFIGURE_DEPENDS ${built_in}/*.yaml)
embed_files(content embedded_scenarios ${built_in} ${scenarios})
