"""The browser client's protocol code, under Node."""

import re
import shutil
import unittest
from pathlib import Path

import support

NODE = shutil.which("node") or shutil.which("nodejs")


@unittest.skipUnless(NODE, "node is not on PATH")
class WebProtocol(unittest.TestCase):
    def assert_passes(self, name):
        result = support.run(NODE, Path(__file__).parent / "node" / name)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertTrue(re.search(r"\bpass [1-9]", result.stdout), "no test ran")

    def test_passes_every_vector(self):
        self.assert_passes("vectors.test.mjs")

    def test_acks_predicts_and_reconnects(self):
        self.assert_passes("client.test.mjs")

    def test_works_from_the_rows_of_types_and_weapons(self):
        self.assert_passes("types.test.mjs")


if __name__ == "__main__":
    unittest.main()
