add_part(source PUBLIC host_interface content projection)
