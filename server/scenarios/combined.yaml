name: combined
description: Four classes of soldier with grenades and smoke, and jeeps, carriers and helicopters.

weapons:
  carbine: {extends: rifle, range_m: 35, interval_s: 0.4, falloff_m: 22, meta: {label: Carbine}}
  long_rifle:
    {delivery: bullet, range_m: 70, interval_s: 2, base_damage: 80, meta: {label: Long rifle}}
  pistol:
    {delivery: bullet, range_m: 18, interval_s: 0.3, base_damage: 10, bonus_damage: 14, falloff_m: 15,
     meta: {label: Pistol}}
  machine_gun:
    {delivery: bullet, range_m: 40, interval_s: 0.15, base_damage: 8, bonus_damage: 4,
     moving_spread_deg: 1.5, meta: {label: Machine gun}}
  frag:
    {delivery: thrown, range_m: 25, splash_m: 5, splash_damage: 130, carried: 2,
     meta: {label: Grenade}}
  smoke:
    {delivery: thrown, range_m: 20, splash_damage: 0, fuse_s: 0.2, smoke_m: 5, smoke_s: 10, carried: 1,
     meta: {label: Smoke}}
  field_kit: {extends: medkit, carried: 8, interval_s: 2, heal_hp: 60, meta: {label: Field kit}}
  rocket: {extends: missile, carried: 6, interval_s: 2.5, range_m: 50, lock_m: 48, meta: {label: Rockets}}

types:
  assault: {extends: soldier, hp: 120, weapons: [rifle, frag, smoke], meta: {label: Assault}}
  medic:
    {extends: soldier, speed_mps: 4.4, heal_below_share: 0.75, weapons: [carbine, field_kit, smoke],
     meta: {label: Medic}}
  sniper:
    {extends: soldier, hp: 80, sight_m: 70, weapons: [long_rifle, pistol], meta: {label: Sniper}}
  engineer: {extends: soldier, weapons: [carbine, launcher], meta: {label: Engineer}}
  jeep:
    {extends: tank, hp: 300, radius_m: 1.1, speed_mps: 12, turn_dps: 150, turret_dps: 180,
     bullet_share: 0.4, scan_m: 40, seats: 3, weapons: [machine_gun], meta: {label: Jeep}}
  carrier:
    {extends: tank, hp: 700, speed_mps: 8, turret_dps: 140, scan_m: 40, seats: 7,
     weapons: [machine_gun], meta: {label: Carrier}}
  helicopter:
    {extends: aircraft, hp: 600, speed_mps: 16, min_speed_mps: 0, turn_dps: 120, sight_m: 55, seats: 4,
     weapons: [machine_gun, rocket], meta: {label: Helicopter}}

camps:
  red: &camp
    soldiers: 0
    tickets: 500
    tanks: 1
    forces: {assault: 21, medic: 9, sniper: 6, engineer: 12, jeep: 1, carrier: 1, helicopter: 1}
  blue: *camp

map:
  town: {size: 256, seed: 1}
