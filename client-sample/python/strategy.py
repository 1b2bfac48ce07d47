"""Chooses each team's point.

Tickets go to deaths and to holding fewer points. So a team goes where it soonest changes who holds
a point, prefers the fights that it can win, and keeps its order unless another is much better.
"""

from collections import defaultdict
from statistics import fmean

from intelligence import Intelligence
from salient import Order
from salient.world import TICK_RATE, Point, World

THINK_EVERY_S = 2

# What a point is worth to a team, by its state.
ENEMY_WORTH = 1.2
NEUTRAL_WORTH = 1.0
THREATENED_WORTH = 0.5
# A team that guards a quiet point leaves the others outnumbered, so that is the last resort.
QUIET_WORTH = 1e-6
# A capture that is under way is worth this many times more.
FINISHING_BONUS = 2.0
# So is the present target, because turning round wastes the march so far.
LOYALTY = 1.7
# A point this far away is worth half as much.
HALF_WORTH_M = 60.0
# The distance is that of a team's nearest members. Those who have just respawned lag far behind.
VANGUARD = 10

# An attack meets only this share of the enemies near a point: the rest are passing through.
STAYING_SHARE = 0.4
# The fog may hide this many soldiers at any point.
UNSEEN_STRENGTH = 1.0
# A smaller force than this is no reason to turn back.
REAL_THREAT = 8.0


def odds(ours: float, theirs: float) -> float:
    """The chance to win a firefight, in which numbers count squared."""
    return ours ** 2 / (ours ** 2 + theirs ** 2)


class Strategy:
    """For one camp in one match."""

    def __init__(self, world: World, camp: str) -> None:
        self._world, self._camp = world, camp
        self._intelligence = Intelligence(world, camp)
        self._teams = [index for index, team in enumerate(world.teams) if team.camp == camp]
        self._orders: dict[int, Order] = {}
        self._unreachable: set[tuple[int, int]] = set()
        self._threats: list[float] = []
        self._next_tick = 0

    def think(self) -> list[Order]:
        """The orders that have changed. It is cheap to call between thoughts."""
        world = self._world
        if not world.whole or world.tick < self._next_tick or world.score.outcome != "undecided":
            return []
        self._next_tick = world.tick + THINK_EVERY_S * TICK_RATE
        self._intelligence.observe()
        self._threats = [self._intelligence.threat(point) for point in world.points]
        changed = [order for order in self._plan() if self._is_new(order)]
        self._orders.update({order.team: order for order in changed})
        return changed

    def refused(self, order: Order, code: str) -> None:
        self._orders.pop(order.team, None)
        if code == "unreachable":
            self._unreachable.add((order.team, order.point))

    def _is_new(self, order: Order) -> bool:
        old = self._orders.get(order.team)
        return old is None or (old.order, old.point) != (order.order, order.point)

    def _plan(self) -> list[Order]:
        """Settles the best pair of a team and a point, then the best of the rest, and so on."""
        appeals = {(team, point): self._appeal(team, point)
                   for team in self._teams if self._intelligence.members(team)
                   for point in range(len(self._world.points))
                   if (team, point) not in self._unreachable}
        strengths = {team: sum(unit.strength for unit in self._intelligence.members(team))
                     for team in self._teams}
        sent: dict[int, float] = defaultdict(float)

        def gain(pair: tuple[int, int]) -> float:
            team, point = pair
            before, enemy = sent[point], self._opposition(point)
            return appeals[pair] * (odds(before + strengths[team], enemy) - odds(before, enemy))

        orders = []
        while appeals:
            team, point = max(appeals, key=gain)
            orders.append(self._order(team, point, is_reinforcement=sent[point] > 0))
            sent[point] += strengths[team]
            appeals = {pair: appeal for pair, appeal in appeals.items() if pair[0] != team}
        return orders

    def _appeal(self, team: int, index: int) -> float:
        point = self._world.points[index]
        distances_m = sorted(unit.distance_m(point) for unit in self._intelligence.members(team))
        distance_m = fmean(distances_m[:VANGUARD])
        is_present_target = team in self._orders and self._orders[team].point == index
        loyalty = LOYALTY if is_present_target else 1.0
        return self._worth(index) * loyalty / (1 + distance_m / HALF_WORTH_M)

    def _worth(self, index: int) -> float:
        point = self._world.points[index]
        if point.owner != self._camp:
            worth = NEUTRAL_WORTH if point.owner == "none" else ENEMY_WORTH
            leans_our_way = point.progress > 0 if self._camp == "red" else point.progress < 0
            return worth * FINISHING_BONUS if leans_our_way else worth
        if self._is_slipping(point) or self._threats[index] >= REAL_THREAT:
            return THREATENED_WORTH
        return QUIET_WORTH

    def _opposition(self, index: int) -> float:
        is_ours = self._world.points[index].owner == self._camp
        return (self._threats[index] + UNSEEN_STRENGTH) * (1.0 if is_ours else STAYING_SHARE)

    def _is_slipping(self, point: Point) -> bool:
        """The points are public, so they give away enemies that nobody sees."""
        return point.contested or abs(point.progress) < 1

    def _order(self, team: int, index: int, is_reinforcement: bool) -> Order:
        is_ours = self._world.points[index].owner == self._camp
        reason = "one team may not be enough" if is_reinforcement else self._reason(index)
        return Order(team, "defend" if is_ours else "attack", index, reason=reason)

    def _reason(self, index: int) -> str:
        point, enemies = self._world.points[index], round(self._threats[index])
        if point.owner == self._camp:
            if enemies >= REAL_THREAT:
                return f"an enemy force of about {enemies} is closing in"
            return "it is slipping away" if self._is_slipping(point) else "nothing is left to take"
        if enemies:
            return f"the best odds, against a force of about {enemies}"
        return "nobody holds it" if point.owner == "none" else "no defenders seen"
