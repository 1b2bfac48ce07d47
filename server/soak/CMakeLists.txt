add_part(soak PUBLIC game PkgConfig::jansson PRIVATE replication PkgConfig::sodium PkgConfig::png)
