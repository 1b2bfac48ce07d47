"""Seeded scenarios of random types and weapons, within the ranges that the program prints."""

import functools
import json
import math
import random
import re

from support import SALIENT, run

# A row of each kind and delivery in `combined`, to read its keys from.
KINDS = {kind: kind for kind in ("soldier", "guard", "drone", "tank", "aircraft", "crate")}
DELIVERIES = {"bullet": "soldier.rifle", "shell": "tank.cannon", "missile": "soldier.launcher",
              "thrown": "weapons.frag", "heal": "weapons.field_kit"}
CONTACT = {"range_m": "drone.reach_m", "interval_s": "drone.interval_s", "damage": "drone.damage"}
TICKS = 3600


@functools.cache
def ranges():
    printed = run(SALIENT, "scenario", "combined", "--markdown").stdout
    rows = re.findall(r"^\| `(.+?)` \| .*? \| ([\d.]+) to ([\d.]+)(, whole)? \|", printed, re.M)
    return {key: (float(low), float(high), bool(whole)) for key, low, high, whole in rows}


def keys_under(prefix):
    return {key[len(prefix) + 1:]: key for key in ranges() if key.rpartition(".")[0] == prefix}


def draw_values(rng, keys):
    """Some of the keys, each at an end of its range or spread over its orders of magnitude."""
    values = {}
    for name, key in keys.items():
        low, high, whole = ranges()[key]
        if rng.random() < 0.35:
            value = math.expm1(rng.uniform(math.log1p(low), math.log1p(high)))
            value = rng.choice((low, high)) if rng.random() < 0.2 else min(max(value, low), high)
            values[name] = round(value) if whole else max(round(value, 2), low)
    return values


def draw_weapons(rng):
    weapons, deliveries = {}, {}
    for name in (f"w{number}" for number in range(rng.randint(2, 8))):
        parent = rng.choice(sorted(weapons)) if weapons and rng.random() < 0.2 else None
        delivery = deliveries[name] = deliveries.get(parent) or rng.choice([*DELIVERIES, "contact"])
        keys = CONTACT if delivery == "contact" else keys_under(DELIVERIES[delivery])
        weapons[name] = {"extends": parent} if parent else {"delivery": delivery}
        weapons[name].update(draw_values(rng, keys))
    return weapons, deliveries


def draw_scenario(seed):
    rng = random.Random(seed)
    weapons, deliveries = draw_weapons(rng)
    types, kinds, forces = {}, dict(KINDS), {}
    for name in (f"t{number}" for number in range(rng.randint(2, 7))):
        parent = rng.choice(sorted(kinds) + ["soldier", "tank", "aircraft"])
        kind = kinds[name] = kinds[parent]
        row = types[name] = {"extends": parent, **draw_values(rng, keys_under(kind))}
        if kind == "crate":
            row["blocks_sight"] = rng.choice(("true", "false"))
            continue
        usable = [weapon for weapon in weapons if kind == "soldier" or deliveries[weapon] != "heal"]
        if rng.random() < 0.8:
            row["weapons"] = rng.sample(usable, rng.randint(0, min(len(usable), 4)))
        if kind == "aircraft" and rng.random() < 0.5:
            row["min_speed_mps"] = 0
        forces[name] = rng.randint(1, 6 if kind == "soldier" else 2)
    camp = {"soldiers": 6, "tanks": 0, "aircraft": 0, "guards": 0, "sentries": 0, "drones": 0,
            "forces": forces}
    return {"weapons": weapons, "types": types, "camps": {"red": camp, "blue": camp},
            "crate": {"blocks_sight": rng.choice(("true", "false"))},
            "map": {"town": {"size": 192, "seed": rng.randint(1, 1000)}}}


def judge(seed, folder):
    """Gives "refused", "clean", or what went wrong."""
    path = folder / f"types-{seed}.yaml"
    path.write_text(json.dumps(draw_scenario(seed), indent=1))
    result = run(SALIENT, "soak", "--scenario", path, "--seed", seed, "--ticks", TICKS, timeout=120)
    if result.returncode == 0:
        return "clean"
    if result.returncode == 2 and re.search(rf"{re.escape(path.name)}:\d+:\d+: \w", result.stderr):
        return "refused"
    return f"seed {seed}: {result.stdout}{result.stderr}"
