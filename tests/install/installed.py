"""What must hold for an install, however it was made."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import NO_DISPLAY, PERIGEE, REPOSITORY

# An install has each of these only if it has been built.
WINDOWS_RUNTIME = "lib/perigee/runtimes/perigee.exe"
WEB_RUNTIME = "lib/perigee/runtimes/web/"
EXAMPLE = Path(__file__).parent / "example"
EXAMPLE_OUTPUT = "the ball rests at y = 0.50\n"
PLAY = ("--headless", "--ticks", 60, "--hash")
STRICT = ("-Wall", "-Wextra", "-pedantic", "-Werror")


class InstallTest(unittest.TestCase):
    """Everything runs in an empty folder that has nothing to do with the checkout."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="far away ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def output(self, *command, **variables):
        done = subprocess.run(
            [*map(str, command)],
            cwd=self.folder,
            env=NO_DISPLAY | variables,
            text=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        self.assertEqual(done.returncode, 0, f"{command}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def assert_runtime_works(self, prefix):
        files = {str(path.relative_to(prefix)) for path in prefix.rglob("*") if path.is_file()}
        web_files = {name for name in files if name.startswith(WEB_RUNTIME)}
        self.assertEqual(files - web_files - {WINDOWS_RUNTIME}, {"bin/perigee", "share/doc/perigee/copyright"})
        perigee = prefix / "bin/perigee"
        notices = (prefix / "share/doc/perigee/copyright").read_text(encoding="utf-8")
        self.assertRegex(notices, "(?s)Lua.org.*Permission is hereby granted.*Bitstream.*Permission is hereby granted")

        game = self.folder / "platformer"
        shutil.copytree(REPOSITORY / "scripts/examples/platformer", game, dirs_exist_ok=True)
        expected = self.output(PERIGEE, game, *PLAY, "--screenshot", "expected.png")
        self.assertEqual(self.output(perigee, game, *PLAY), expected)
        self.output(perigee, "pack", game)
        if WINDOWS_RUNTIME in files:
            self.output(perigee, "pack", game, "--target=windows")
            self.assertEqual((self.folder / "platformer.exe").read_bytes()[:2], b"MZ")
        if web_files:
            self.output(perigee, "pack", game, "--target=web", "--output=site")
            self.assertTrue((self.folder / "site/index.html").is_file())
        shutil.rmtree(game)
        packed = self.folder / "platformer.run"
        self.assertEqual(self.output(packed, *PLAY, "--screenshot", "packed.png"), expected)
        self.assertEqual((self.folder / "packed.png").read_bytes(), (self.folder / "expected.png").read_bytes())
        self.assertEqual(self.output(packed, "--licenses"), notices)

    def assert_builds_with_pkg_config(self, prefix, *compiler):
        search = os.pathsep.join(map(str, prefix.rglob("pkgconfig")))
        flags = self.output("pkg-config", "--cflags", "--libs", "perigee-physics", PKG_CONFIG_LIBDIR=search)
        self.output(*compiler, *STRICT, EXAMPLE / "drop.c", "-x", "none", *shlex.split(flags), "-o", "drop")
        self.assertEqual(self.output(self.folder / "drop"), EXAMPLE_OUTPUT)

    def assert_library_works(self, prefix):
        self.assert_builds_with_pkg_config(prefix, "cc", "-std=c99")
        build = Path(tempfile.mkdtemp(dir=self.folder))
        self.output("cmake", "-S", EXAMPLE, "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.output("cmake", "--build", build)
        self.assertEqual(self.output(build / "drop"), EXAMPLE_OUTPUT)
