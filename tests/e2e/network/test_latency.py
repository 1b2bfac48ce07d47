"""Playing at a round trip of 150 ms. Inputs follow the server's ticks, and not our own clock."""

import math
import unittest

from peer import FIRE, Peer
from proxy import LossyProxy
from support import Server

RANGE = """
extends: skirmish
camps: {red: {soldiers: 1, tanks: 0}, blue: {soldiers: 1, tanks: 0}}
soldier: {hp: 100000, rifle: {base_damage: 1, bonus_damage: 0}}
senses: {cone_deg: 360}
map:
  bases: [{camp: red, at: [30, 22]}, {camp: blue, at: [8, 8]}]
  points: [{at: [70, 30]}]
  rows: |
""" + ("    " + "." * 80 + "\n") * 40


def each_tick(player, ticks, others=()):
    """Yields once for each of the server's ticks, as its snapshot arrives."""
    first = player.world.tick
    for tick in range(first + 1, first + ticks + 1):
        player.until(lambda: player.world.tick >= tick, others)
        yield tick - first


def predict(own, inputs):
    """The protocol's rule of movement, in the open."""
    x, y, drive_x, drive_y = own.x, own.y, own.drive_x, own.drive_y
    for _, move_x, move_y, *_ in inputs[own.input:]:
        drive_x += (4 * move_x - drive_x) * 2.5 / 30 / 0.3
        drive_y += (4 * move_y - drive_y) * 2.5 / 30 / 0.3
        x, y = x + drive_x / 30, y + drive_y / 30
    return x, y


class Latency(unittest.TestCase):
    def hits_and_shots(self, claims_what_it_saw):
        with Server(scenario=RANGE) as server, LossyProxy(server.port, 0, 0.075, 0, 0) as proxy:
            runner = Peer(server.port, role="player", camp="blue").alive()
            shooter = Peer(proxy.port, role="player", camp="red", rate=30).alive([runner])
            slot = runner.world.own_unit.id
            shooter.until(lambda: slot in shooter.world.entities, [runner])
            me, before = shooter.world.own_unit, None
            for tick in each_tick(shooter, 170, [runner]):
                runner.send_input(move=(1, 0))
                target = shooter.world.entities[slot]
                x, y = target.position(shooter.world.tick)
                if tick == 45:
                    before = target.hp, shooter.world.entities[me.id].shots
                shooter.send_input(aim=math.degrees(math.atan2(y - me.y, x - me.x)),
                                   buttons=FIRE if 45 < tick < 150 else 0,
                                   seen_tick=None if claims_what_it_saw else 10 ** 6)
                me = shooter.world.own_unit
            return before[0] - target.hp, shooter.world.entities[me.id].shots - before[1]

    def test_a_shot_at_a_moving_target_as_displayed_hits(self):
        hits, shots = self.hits_and_shots(True)
        self.assertGreaterEqual(shots, 6)
        self.assertGreaterEqual(hits, shots - 1)
        print(f"{hits} of {shots} hit")

    def test_and_would_miss_without_rewinding(self):
        hits, shots = self.hits_and_shots(False)
        self.assertLess(hits, shots / 2)

    def test_95_percent_of_prediction_corrections_are_under_a_quarter_metre(self):
        corrections = []
        with Server(scenario=RANGE) as server, \
                LossyProxy(server.port, 0.02, 0.075, 0.01, 0) as proxy:
            player = Peer(proxy.port, role="player", camp="red", rate=30).alive()
            believed = player.world.own_unit
            for tick in each_tick(player, 210):
                own = player.world.own_unit
                if own is not believed and believed.input > 0:
                    corrections.append(math.dist(predict(own, player.inputs),
                                                 predict(believed, player.inputs)))
                believed = own
                turn = tick // 12 * 2.4
                player.send_input(move=(math.cos(turn), math.sin(turn)))
        self.assertGreater(len(corrections), 100)
        share = sum(correction < 0.25 for correction in corrections) / len(corrections)
        print(f"{share:.1%} of {len(corrections)} corrections are under 0.25 m")
        self.assertGreaterEqual(share, 0.95)
