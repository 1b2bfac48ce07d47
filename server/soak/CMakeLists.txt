add_part(soak PUBLIC content projection PRIVATE PkgConfig::jansson)
