"""What `cmake --install` and the Debian package deliver works on its own."""

import shutil
import tempfile
import unittest
import urllib.request
from pathlib import Path

from support import BIN, Server, run

BUILD = BIN.parent


class Install(unittest.TestCase):
    def setUp(self):
        if "SALIENT_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text():
            self.skipTest("a sanitized library cannot be linked into an ordinary program")
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def succeed(self, *words, env=None):
        result = run(*words, env=env, timeout=300)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def assert_works(self, prefix):
        library = next(prefix.rglob("libsalient-client.so")).parent
        example = prefix / "share" / "doc" / "salient" / "example"
        flags = self.succeed("pkg-config", "--cflags", "--libs", "salient-client",
                             env={"PKG_CONFIG_PATH": str(library / "pkgconfig")}).split()
        self.succeed("cc", example / "main.c", *flags, "-o", self.folder / "a")
        self.succeed("cmake", "-S", example, "-B", self.folder / "b", "-G", "Ninja",
                     f"-DCMAKE_PREFIX_PATH={prefix}")
        self.succeed("cmake", "--build", self.folder / "b")

        with Server("--speed", 4, program=prefix / "bin" / "salient") as server:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(f"http://127.0.0.1:{server.http_port}/", timeout=60) as page:
                self.assertIn(b"<canvas", page.read())
            for program in self.folder / "a", self.folder / "b" / "example":
                said = self.succeed(program, server.address, 2,
                                    env={"LD_LIBRARY_PATH": str(library)})
                self.assertIn("on the way to Market", said)
            self.succeed(prefix / "bin" / "salient-client", "dump", server.address, "--count", 1)

    def test_a_prefix_works_even_after_it_is_moved(self):
        self.succeed("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        self.assert_works((self.folder / "first").rename(self.folder / "moved"))

    def test_the_debian_package(self):
        if not shutil.which("dpkg-deb"):
            self.skipTest("this system has no dpkg-deb")
        self.succeed("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        package = next(self.folder.glob("*.deb"))
        self.assertIn("libenet", self.succeed("dpkg-deb", "--field", package, "Depends"))
        self.succeed("dpkg-deb", "--extract", package, self.folder / "root")
        self.assert_works(self.folder / "root" / "usr")
