add_part(source PUBLIC game PRIVATE PkgConfig::enet PkgConfig::uv)
