add_part(report PUBLIC content PkgConfig::jansson PRIVATE protocol)
