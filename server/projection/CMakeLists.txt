add_part(projection PUBLIC sim protocol)
