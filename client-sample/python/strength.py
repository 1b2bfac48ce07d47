"""How many soldiers a unit counts for, from the rows of its type and its weapons."""

import math

from salient import Entity, UnitType, Weapon, World

# The built-in type of each kind. Aircraft come and go too fast to count for any one point.
BUILT_IN = {"soldier": 1.0, "guard": 1.0, "drone": 0.3, "tank": 4.0}
# One that hovers can stay.
HOVERING = 3.0
# A row does not say how hard a weapon hits, so its delivery stands for that. A bullet's is 1.
PUNCH = {"shell": 3.0, "heal": 0.0}
# Even the unarmed take ground and draw fire: as much as a gun of this range.
UNARMED_M = 3.0


def firepower(weapon: Weapon) -> float:
    return 0.0 if weapon.smoke_m else PUNCH.get(weapon.delivery, 1.0) * weapon.range_m


def power(row: UnitType, world: World) -> float:
    return row.hp * max([UNARMED_M, *(firepower(world.weapons[index]) for index in row.weapons)])


def type_strength(row: UnitType, world: World) -> float:
    """Against the first row of its kind, which is built in. In a firefight numbers count squared,
    so twice the power is worth the root of two."""
    built_in = next(other for other in world.types if other.kind == row.kind)
    # A kind that is new to this program counts as a soldier, if it is armed.
    unknown = 1.0 if row.weapons and row.kind != "aircraft" else 0.0
    worth = HOVERING if row.hovers else BUILT_IN.get(row.kind, unknown)
    return worth * math.sqrt(power(row, world) / power(built_in, world))


class Strengths:
    """For one match."""

    def __init__(self, world: World) -> None:
        self._of_type = [type_strength(row, world) for row in world.types]

    def of(self, entity: Entity) -> float:
        """Those who ride count with their vehicle."""
        if entity.state in ("dead", "ride"):
            return 0.0
        own = self._of_type[entity.type] if entity.type >= 0 else BUILT_IN.get(entity.kind, 0.0)
        return entity.passengers + (0.0 if entity.state == "parked" else own)
