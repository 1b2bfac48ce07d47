add_part(recording PUBLIC protocol PRIVATE base replication PkgConfig::uv PkgConfig::zstd)
