add_part(source PUBLIC game host PRIVATE connection PkgConfig::uv)
