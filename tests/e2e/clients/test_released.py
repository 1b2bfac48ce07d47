"""What worked with the last release works with today's server and library."""

import tempfile
import unittest
from pathlib import Path

import released
from siege import SANITIZED
from support import BIN, SALIENT, Server


class Released(unittest.TestCase):
    def setUp(self):
        self.release = released.clients()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_its_clients_watch_and_play(self):
        for scenario in "conquest", "combined":
            with self.subTest(scenario), Server("--scenario", scenario, trace=True) as server:
                released.watch(server)
                released.play(server)

    @unittest.skipIf(SANITIZED, "a sanitized library cannot be linked into an ordinary program")
    def test_a_program_built_with_its_headers_runs_on_todays_library(self):
        example, tree = self.folder / "example", self.release.tree
        released.succeed("cc", tree / "client-sample" / "example" / "main.c", "-o", example,
                         "-I", tree / "protocol" / "include",
                         "-L", self.release.programs.parent / "protocol", "-lsalient-client")
        with Server("--speed", 3) as server:
            released.walk(server, example, env={"LD_LIBRARY_PATH": str(BIN.parent / "protocol")})

    def test_each_scenario_that_it_prints_loads_and_plays(self):
        for name in "conquest", "skirmish", "outpost", "legion":
            path = self.folder / f"{name}.yaml"
            path.write_text(released.succeed(self.release.programs / "salient", "scenario", name),
                            encoding="utf-8")
            released.succeed(SALIENT, "soak", "--scenario", path, "--matches", 1, "--ticks", 2)
