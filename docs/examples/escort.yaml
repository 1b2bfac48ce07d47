name: escort
description: Red escorts a slow lorry across the town, and blue tries to destroy it.
extends: skirmish
script: escort.lua

types:
  lorry: {extends: tank, weapons: [], hp: 7000, speed_mps: 1.5, bullet_share: 0.25}

camps:
  grenades: true
  red: {soldiers: 24, teams: 3, tanks: 0, forces: {lorry: 1}}
  blue: {soldiers: 15, teams: 3, tanks: 0}

match: {time_limit_s: 600}

map:
  town: {size: 256, seed: 1}
