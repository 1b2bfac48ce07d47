extends: skirmish
name: Mill Raid
camps:
  red: &camp {soldiers: 6, tanks: 1, guards: 2, sentries: 1, drones: 2, commander: nearest}
  blue: {<<: *camp, skill: hard}
meta: {music: drums, levels: [1, 2.5, true, ~]}
map:
  cell_m: 2
  bases: [{camp: red, at: [1, 3]}, {camp: blue, at: [22, 3]}]
  points: [{name: Mill, at: [12, 3], radius_m: 2, owner: blue}]
  vehicles: [{kind: aircraft, camp: red, at: [3, 3], heading_deg: 90}]
  guards: [{camp: blue, route: [[10, 0.5], [15, 0.5]]}]
  drones: [{camp: blue, from: [8, 0], to: [16, 6]}]
  rows: |
    ............
    ............
    ....x..#.~..
    ............
