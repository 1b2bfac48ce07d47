add_part(base PRIVATE m protocol PkgConfig::uv PkgConfig::jansson)
