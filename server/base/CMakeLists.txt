add_part(base PRIVATE protocol PkgConfig::uv PkgConfig::jansson)
