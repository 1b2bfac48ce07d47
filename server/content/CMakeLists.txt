add_part(content PUBLIC sim PRIVATE PkgConfig::yaml PkgConfig::msgpack)
file(GLOB scenarios CONFIGURE_DEPENDS ../scenarios/*.yaml)
embed_files(content embedded_scenarios ${scenarios})
