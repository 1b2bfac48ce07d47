"""What worked with the last release works with today's server and library."""

import re
import tempfile
import unittest
from pathlib import Path

import released
from listener import Listener
from peer import MATCH_START, Peer
from recordings import FIXTURES, PLAYBACK, PLAYBACK_REQUEST
from siege import SANITIZED
from support import BIN, CLIENT, ROOT, SALIENT, Server, wait_until

# Programs allocate these. The library allocates the rest, which may grow at their end.
FIXED_SIZE = ["SalientEntity", "SalientInput", "SalientClientDef", "SalientView", "SalientOrder",
              "SalientKill"]


def members_of_structs(include):
    """Pairs of a struct and one of its members, other than its reserved space."""
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(include.rglob("*.h")))
    text = re.sub(r"(?s)/\*.*?\*/|\[.*?\]", "", text)
    return [(name, member) for name, body in re.findall(r"(?s)typedef struct (\w+) \{(.*?)\}", text)
            for member in re.findall(r"(\w+)\s*[,;]", body) if member != "reserved"]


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

    def test_its_structs_keep_their_layout(self):
        old, new = (tree / "protocol" / "include" for tree in (self.release.tree, ROOT))
        members = members_of_structs(old)
        self.assertLessEqual(set(FIXED_SIZE), {name for name, _ in members})
        figures = [f"{of}({name})" for name in FIXED_SIZE for of in ("sizeof", "_Alignof")]
        for name, member in members:
            figures += [f"offsetof({name}, {member})", f"sizeof((({name} *)0)->{member})"]
        source, program = self.folder / "layout.c", self.folder / "layout"
        source.write_text("#include <salient/client.h>\nint main(void) {\n" + "".join(
            f'printf("{figure} %zu\\n", {figure});\n' for figure in figures) + "}\n")
        layouts = []
        for include in old, new:
            released.succeed("cc", source, "-I", include, "-o", program)
            layouts.append(released.succeed(program).splitlines())
        self.assertEqual(len(layouts[0]), len(figures))
        self.assertEqual(*layouts)

    def test_the_terminal_draws_its_recording_as_it_did(self):
        with Listener("replay", "play", FIXTURES / "1-players.salient") as replay:
            peer = Peer(replay.port)
            peer.next(MATCH_START)
            peer.send([PLAYBACK_REQUEST, {"paused": True, "seek": 450}])
            while not peer.next(PLAYBACK)["paused"]:
                pass

            def frames():
                return [released.succeed(program, "watch", replay.address, "--count", 1,
                                         "--area", "26,4,36,28", env={"LC_ALL": "C.UTF-8"})
                        for program in (self.release.programs / "salient-client", CLIENT)]

            # Each client carries the units forward by its own clock, so two frames can differ.
            frame, _ = wait_until(lambda: len(set(pair := frames())) == 1 and pair, "equal frames")
        self.assertLessEqual(set("●○T%*▪¶"), set(frame))

    def test_each_scenario_that_it_prints_loads_and_plays(self):
        for name in "conquest", "skirmish", "outpost", "legion":
            path = self.folder / f"{name}.yaml"
            path.write_text(released.succeed(self.release.programs / "salient", "scenario", name),
                            encoding="utf-8")
            released.succeed(SALIENT, "soak", "--scenario", path, "--matches", 1, "--ticks", 2)
