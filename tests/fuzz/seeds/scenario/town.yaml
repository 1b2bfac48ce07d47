extends: legion
description: >
  A town
map:
  town: {size: 128, seed: 0}
  wall_layers: [Houses]
