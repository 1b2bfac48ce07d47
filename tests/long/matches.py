"""Plays soaks for the long checks."""

import json
import math
import os
from concurrent.futures import ThreadPoolExecutor

from support import SALIENT, run

# Nothing was tuned on the seeds from here up.
FRESH_SEED = 13_000_001

# Each match is on the town that its seed makes.
FRESH_TOWNS = ("--set", "map.town.seed=0")


def sample(size):
    """SALIENT_LONG_SHARE=0.1 tries the checks on a tenth of their matches."""
    return max(2, round(size * float(os.environ.get("SALIENT_LONG_SHARE", 1))))


def soak(matches, *flags, seed=FRESH_SEED):
    """Fails when any match has a stuck unit or breaks an invariant."""
    result = run(SALIENT, "soak", "--json", "--matches", matches, "--seed", seed, *flags,
                 timeout=7200)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def on_all_cores(function, items):
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(function, items))


def share(wins, count, what):
    """Prints it with Wilson's 95% interval."""
    z, rate = 1.96, wins / count
    middle = (rate + z * z / (2 * count)) / (1 + z * z / count)
    half = z * math.sqrt(rate * (1 - rate) / count + z * z / (4 * count ** 2)) / (1 + z * z / count)
    print(f"\n{what}: {wins} of {count}, {rate:.1%} ({middle - half:.1%} to {middle + half:.1%})")
    return rate


def median(values, what):
    """Prints it with the 95% interval that the order of the values gives."""
    values, count = sorted(values), len(values)
    rank = max(math.floor((count - 1.96 * math.sqrt(count)) / 2) - 1, 0)
    middle = (values[(count - 1) // 2] + values[count // 2]) / 2
    print(f"\n{what}: median {middle:.1f} ({values[rank]:.1f} to {values[-1 - rank]:.1f}), "
          f"and {values[0]:.1f} to {values[-1]:.1f} in all")
    return middle


def wins(lines, camp):
    return sum(line["winner"] == camp for line in lines)


def duel(matches, ours, theirs, what):
    """The share that one side wins on fresh towns, playing each town as both camps. A side is its
    camp's settings."""
    seeds, won = sample(matches // 2), 0
    for camp, other in ("red", "blue"), ("blue", "red"):
        settings = [f"camps.{side}.{key}={value}" for side, keys in ((camp, ours), (other, theirs))
                    for key, value in keys.items()]
        flags = [word for setting in settings for word in ("--set", setting)]
        won += wins(soak(seeds, *FRESH_TOWNS, *flags), camp)
    return share(won, 2 * seeds, what)
