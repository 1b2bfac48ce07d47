"""What a camp can tell from its fogged view: its own teams, and the enemies that it has seen."""

import math
from dataclasses import dataclass

from salient.world import TICK_RATE, Point, Position, World
from strength import Strengths

MEMORY_S = 15.0
# An enemy this close to a point's rim has a say in who holds it.
NEAR_M = 35.0


@dataclass(frozen=True)
class Unit:
    position: Position
    strength: float
    seen_tick: int

    def distance_m(self, point: Point) -> float:
        return max(math.dist(self.position, (point.x, point.y)) - point.radius, 0.0)


class Intelligence:
    def __init__(self, world: World, camp: str) -> None:
        self._world, self._camp = world, camp
        self._strengths = Strengths(world)
        self._enemies: dict[int, Unit] = {}
        self._teams: dict[int, list[Unit]] = {}

    def observe(self) -> None:
        tick = self._world.tick
        self._teams = {}
        for entity in self._world.entities.values():
            unit = Unit(entity.position(tick), self._strengths.of(entity), tick)
            if entity.camp != self._camp:
                self._enemies[entity.slot] = unit
            elif unit.strength:
                self._teams.setdefault(entity.team, []).append(unit)
        self._enemies = {slot: enemy for slot, enemy in self._enemies.items()
                         if enemy.strength and self._freshness(enemy) > 0}

    def members(self, team: int) -> list[Unit]:
        return self._teams.get(team, [])

    def threat(self, point: Point) -> float:
        """The enemy's strength near a point. An old sighting counts for less."""
        return sum(enemy.strength * self._freshness(enemy)
                   for enemy in self._enemies.values() if enemy.distance_m(point) < NEAR_M)

    def _freshness(self, enemy: Unit) -> float:
        return 1 - (self._world.tick - enemy.seen_tick) / TICK_RATE / MEMORY_S
