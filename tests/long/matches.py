"""Plays soaks for the long checks."""

import json
import math

from support import SALIENT, run

# The commanders were tuned on seeds below 200 and from one to two million, and never on these.
FRESH_SEED = 5_000_001


def soak(matches, *flags, seed=FRESH_SEED):
    """Fails when any match has a stuck unit or breaks an invariant."""
    result = run(SALIENT, "soak", "--json", "--matches", matches, "--seed", seed, *flags,
                 timeout=7200)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def share(wins, count, what):
    """Prints it with Wilson's 95% interval."""
    z, rate = 1.96, wins / count
    middle = (rate + z * z / (2 * count)) / (1 + z * z / count)
    half = z * math.sqrt(rate * (1 - rate) / count + z * z / (4 * count ** 2)) / (1 + z * z / count)
    print(f"\n{what}: {wins} of {count}, {rate:.1%} ({middle - half:.1%} to {middle + half:.1%})")
    return rate


def wins(lines, camp):
    return sum(line["winner"] == camp for line in lines)
