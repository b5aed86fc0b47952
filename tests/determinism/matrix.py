"""Every game gives the same hashes however it is built and run. `./dev determinism` makes the builds that are named as
arguments, and runs this. Each case changes one thing from the ordinary build with its widest vectors and one thread."""

import functools
import re
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from display import WindowTest
from harness import NO_DISPLAY, PERIGEE, REPOSITORY, wait_until

BUILDS = REPOSITORY / "build-determinism"
ORDINARY = (Path(PERIGEE).with_name("autoplay"),)
AARCH64 = ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", BUILDS / "aarch64/autoplay")
WINDOWS = ("wine", REPOSITORY / "build-windows/autoplay.exe")
WINDOWS_PERIGEE = ("wine", REPOSITORY / "build-windows/perigee.exe")
BROWSER_PERIGEE = ("node", REPOSITORY / "tests/web/command.js")

EXAMPLES = sorted((REPOSITORY / "scripts/examples").iterdir())
SCENES = [Path(__file__).with_name(name) for name in ("physics", "physics3", "math", "kit", "toolbox")]
# Sizes that keep an unoptimised or emulated run to a few seconds.
TICKS = {
    "math": 50,
    "kit": 60,
    "physics": 50,
    "physics3": 30,
    "toolbox": 30,
    "waterworks": 60,
    "swarm": 40,
    "verlet": 70,
    "picture": 150,
    "offroad": 120,
    "wrecking_ball": 60,
}
DEFAULT_TICKS = 600
PARAMS = {"swarm": ["count=1500"]}
IGNORES_INPUT = {"physics", "physics3", "math", "kit", "toolbox", "picture"}  # The picture's only key restarts it.


def output_of(*command):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, errors="replace", timeout=600)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stderr}")
    return done.stdout.splitlines()


@functools.cache
def widths(program):
    return output_of(*program, "--list-simd")


def ticks_of(game):
    return TICKS.get(game.name, DEFAULT_TICKS)


def set_flags(game):
    return [f"--set={param}" for param in PARAMS.get(game.name, [])]


@functools.cache
def play(game, program=ORDINARY, simd=None, threads=1, player="busy"):
    simd = simd or widths(program)[-1]
    return output_of(*program, game, ticks_of(game), simd, threads, player, *PARAMS.get(game.name, []))


def last_hash(lines):
    return lines[-1].split("hash ")[1].split()[0]


def headless_hash(game, ticks, *flags, perigee=(PERIGEE,)):
    flags = ("--headless", "--hash", "--timeout=0", f"--ticks={ticks}", *set_flags(game), *flags)
    return last_hash(output_of(*perigee, "run", game, *flags))


def replayed_hash(perigee, recording):
    """A replay that diverges from any of the recording's checkpoints fails."""
    return last_hash(output_of(*perigee, "replay", recording, "--headless", "--hash", "--timeout=0"))


def ticks_in(stats):
    return int(re.search(r'"ticks": *(\d+)', "".join(stats))[1])


def start_wine():
    """Wine's background programs would keep the pipes of the run that starts them open."""
    for command in ("wineserver", "--persistent=10"), ("wineboot",):
        subprocess.run(command, env=NO_DISPLAY, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


class Hashes(unittest.TestCase):
    def compare(self, games=(*EXAMPLES, *SCENES), **change):
        for game in games:
            with self.subTest(game.name, **change):
                for line, expected in zip(play(game, **change), play(game)):
                    self.assertEqual(line, expected)
                self.assertEqual(len(play(game, **change)), len(play(game)))

    def test_autoplay_agrees_with_perigee_and_its_input_matters(self):
        for game in EXAMPLES + SCENES:
            with self.subTest(game.name):
                idle = last_hash(play(game, player="idle"))
                self.assertEqual(idle, headless_hash(game, ticks_of(game)))
                self.assertEqual(idle == last_hash(play(game)), game.name in IGNORES_INPUT)

    def test_compilers_and_optimisation(self):
        self.assertTrue(sys.argv[1:])
        for build in sys.argv[1:]:
            self.compare(program=(BUILDS / build / "autoplay",))

    def test_threads(self):
        self.compare(threads=2)
        self.compare(threads=5)

    def compare_width(self, simd):
        if simd not in widths(ORDINARY):
            self.skipTest(f"this processor does not have {simd}")
        self.compare(simd=simd)

    def test_scalar(self):
        self.compare_width("scalar")

    def test_sse2(self):
        self.compare_width("sse2")

    def test_avx2(self):
        self.compare_width("avx2")

    def test_avx512(self):
        self.compare_width("avx512")

    def test_aarch64_with_neon(self):
        with_a_character = REPOSITORY / "scripts/examples/platformer"
        self.compare([*SCENES, with_a_character], program=AARCH64, simd="neon")

    def test_windows(self):
        start_wine()
        self.compare(program=WINDOWS, threads=2)
        self.compare(SCENES, program=WINDOWS, simd="sse2")


class Browser(unittest.TestCase):
    """The class Window replays the examples that were played on Linux."""

    def test_recordings_from_windows_replay_there(self):
        for game in SCENES:
            with self.subTest(game.name):
                recording = BUILDS / f"{game.name}-windows.rec"
                start_wine()
                made = headless_hash(game, ticks_of(game), f"--record={recording}", perigee=WINDOWS_PERIGEE)
                self.assertEqual(replayed_hash(BROWSER_PERIGEE, recording), made)

    def test_recordings_from_there_replay_on_linux_and_windows(self):
        folder = BUILDS / "browser"
        output_of("node", REPOSITORY / "tests/web/playground.js", folder)
        start_wine()
        for game in EXAMPLES:
            with self.subTest(game.name):
                recording = folder / f"{game.name}.rec"
                printed = output_of(
                    PERIGEE, "replay", recording, "--headless", "--hash", "--timeout=0", "--stats=/dev/stdout"
                )
                self.assertEqual(replayed_hash(WINDOWS_PERIGEE, recording), last_hash(printed))
                idle = output_of(PERIGEE, "run", game, "--headless", "--hash", f"--ticks={ticks_in(printed)}")
                self.assertEqual(last_hash(idle) == last_hash(printed), game.name in IGNORES_INPUT)

    def test_scripts_cannot_tell_it_from_linux(self):
        flags = ("run", Path(__file__).with_name("c_library.lua"), "--headless", "--hash", "--ticks=3")
        self.assertEqual(output_of(*BROWSER_PERIGEE, *flags), output_of(PERIGEE, *flags))


class Window(WindowTest):
    """The keys come when they happen to, so each run differs. Its recording stays in BUILDS, to explain a failure."""

    def ticks_so_far(self):
        trace = self.folder / "window.csv"
        return trace.read_text().count("\n") - 1 if trace.exists() else 0

    def act(self, *xdotool_arguments):
        self.xdotool(*xdotool_arguments)
        until = self.ticks_so_far() + 15
        wait_until(lambda: self.ticks_so_far() >= until, "more ticks")

    def play_by_hand(self, game, *flags):
        self.open(*set_flags(game), *flags, "--trace=window.csv", path=game)
        self.act("mousemove", 300, 250, "keydown", "d", "mousedown", 1)
        self.act("mousemove", 500, 300, "key", "space")
        self.act("keyup", "d", "mouseup", 1)
        self.game.process.send_signal(signal.SIGTERM)
        self.assertEqual(self.game.finish(), -signal.SIGTERM)
        return last_hash([line for line in self.game.seen if line.startswith("hash ")])

    def test_each_example_replays_headless_as_it_was_played(self):
        for game in EXAMPLES:
            with self.subTest(game.name):
                recording = BUILDS / f"{game.name}.rec"
                for stale in (recording, self.folder / "window.csv"):
                    stale.unlink(missing_ok=True)
                watched = ("--hash", "--trace-property=Time.now", "--trace-property=Camera.position")
                played = self.play_by_hand(game, *watched, f"--record={recording}")
                replayed = self.call("replay", recording, "--headless", *watched, "--trace=replay.csv")
                self.assertEqual(last_hash(replayed.stdout.splitlines()), played)
                self.assertEqual(replayed_hash(BROWSER_PERIGEE, recording), played)
                self.assertEqual((self.folder / "replay.csv").read_text(), (self.folder / "window.csv").read_text())
                self.assertEqual(played == headless_hash(game, self.ticks_so_far()), game.name in IGNORES_INPUT)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], verbosity=2)
