add_part(source PUBLIC game PRIVATE PkgConfig::uv)
