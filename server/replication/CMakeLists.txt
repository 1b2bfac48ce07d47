add_part(replication PUBLIC protocol)
