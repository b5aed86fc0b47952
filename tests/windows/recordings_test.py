"""A recording from one system replays on the other. `./dev determinism` compares the examples with input."""

from harness import PERIGEE, REPOSITORY
from wine import EXE, NATIVE, WineTest


class Recordings(WineTest):
    def assert_replays_both_ways(self, game, ticks):
        for recorder, player in (NATIVE, PERIGEE), (PERIGEE, NATIVE):
            (self.folder / "run.rec").unlink(missing_ok=True)
            recorded = self.output(
                recorder, "run", game, "--headless", "--hash", f"--ticks={ticks}", "--record=run.rec"
            )
            replayed = self.output(player, "replay", "run.rec", "--headless", "--hash")
            self.assertEqual(
                *([line for line in text.splitlines() if "perigee:" not in line] for text in (recorded, replayed))
            )

    def test_scripts_cannot_tell_the_systems_apart(self):
        self.assert_replays_both_ways(REPOSITORY / "tests/determinism/c_library.lua", 3)

    def test_games_with_maps_images_and_models(self):
        for name in "platformer", "slingshot", "offroad":
            with self.subTest(name):
                self.assert_replays_both_ways(REPOSITORY / "scripts/examples" / name, 90)

    def test_the_stored_samples_replay(self):
        for path in (REPOSITORY / "tests/recordings").glob("*.rec"):
            with self.subTest(path.name):
                replay = ("replay", path, "--headless", "--hash")
                self.assertEqual(self.output("wine", EXE, *replay), self.output(NATIVE, *replay))
