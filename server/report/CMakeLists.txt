add_part(report PUBLIC base PkgConfig::jansson PRIVATE protocol)
