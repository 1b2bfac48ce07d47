# Play it with: salient serve --scenario crossing.yaml
name: River Crossing
description: Two camps fight for the old bridge. The map is drawn in Tiled.

camps:
  red: &camp {soldiers: 18, tickets: 150, tanks: 1, aircraft: 1, guards: 1, sentries: 1, drones: 1}
  blue: *camp

map:
  file: crossing.tmx
