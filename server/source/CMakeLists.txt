add_part(source PUBLIC game PRIVATE connection PkgConfig::uv)
