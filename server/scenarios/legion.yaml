name: legion
description: Thousands fight at once, district by district. The city grows with the number of soldiers.

camps:
  forces_per_soldiers: 5000
  red: &camp {soldiers: 5000, teams: 200, tickets: 40000, tanks: 100, aircraft: 10}
  blue: *camp

match:
  bleed_per_min: 30
  safe_m: 45
  respawn_s: 3
  wave_s: 1

# Tougher soldiers who return sooner, so that most of them are on their feet at any time.
# Few have a launcher, or no tank would outlive its first crowd.
soldier: {hp: 400, heal_hp: 200, launcher_share: 0.1}

map:
  town: {seed: 1, soldiers_per_front: 50}
