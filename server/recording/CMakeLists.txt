add_part(recording PUBLIC protocol PRIVATE replication PkgConfig::uv PkgConfig::zstd)
