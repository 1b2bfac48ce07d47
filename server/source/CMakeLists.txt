add_part(source PUBLIC game)
