map: {file: a.tmx, water_layers: River}
