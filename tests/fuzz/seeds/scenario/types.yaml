weapons:
  mg: {delivery: bullet, interval_s: 0.15, meta: {label: MG}}
  smoke: {extends: frag, splash_damage: 0, smoke_m: 3, smoke_s: 5}
  frag: {delivery: thrown, carried: 2, fuse_s: 1}
types:
  elite: {extends: scout, medkits: 4, rifle: {range_m: 60}, meta: [1, two]}
  scout: {extends: soldier, sight_m: 60, weapons: [rifle, medkit, frag, smoke]}
  jeep: {extends: tank, radius_m: 0.4, seats: 3, weapons: mg}
  heli: {extends: aircraft, min_speed_mps: 0}
  dog: {extends: guard, weapons: [sting]}
  bags: {extends: crate, blocks_sight: false}
camps:
  red: &a {soldiers: 2, tanks: 0, aircraft: 0, forces: {elite: 2, jeep: 1, heli: 1, dog: 1}}
  blue: *a
map:
  bases: [{camp: red, at: [1, 1]}, {camp: blue, at: [18, 4]}]
  points: [{at: [10, 3], radius_m: 2}]
  vehicles: [{type: jeep, camp: red, at: [3, 3]}]
  crates: [{type: bags, at: [8, 2]}]
  rows: |
    ....................
    ....................
    ......#.............
    .............#......
    ....................
    ....................
