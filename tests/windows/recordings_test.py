"""A recording from one system replays on the other. `./dev determinism` compares the examples with input."""

from harness import PERIGEE, REPOSITORY
from wine import EXE, NATIVE, WineTest

# What the C libraries of the two systems would do differently.
LIBRARY = """local S = System { text = "" }
function S:fixedUpdate()
  local tiny, list, keys = 2 ^ -1070 * Time.tick, {}, {}
  for i = 1, 20 do keys[{}] = i end
  for _, i in pairs(keys) do list[#list + 1] = i end
  self.text = table.concat({
    ("%a %q %.17g %g %5.2f %e"):format(tiny, tiny, 0.1, 1e100, 2.675, 1e-7), tostring(1 / 0), tostring(0 / 0),
    tonumber "0x1.8p1", tonumber "2.2250738585072011e-308", string.packsize "l", math.sin(1e22), math.fmod(1e300, 7),
    os.date("!%c %D %e %F %T %G %V", 2 ^ 33 // 1), os.time { year = 1960, month = 1, day = 1 }, collectgarbage "count",
    package.config, table.concat(list, ",")
  }, " ")
  print(self.text)
end
return Scene { S {} }"""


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
        self.write("main.lua", LIBRARY)
        self.assert_replays_both_ways(".", 3)

    def test_games_with_maps_images_and_models(self):
        for name in "platformer", "slingshot", "offroad":
            with self.subTest(name):
                self.assert_replays_both_ways(REPOSITORY / "scripts/examples" / name, 90)

    def test_the_stored_samples_replay(self):
        for path in (REPOSITORY / "tests/recordings").glob("*.rec"):
            with self.subTest(path.name):
                replay = ("replay", path, "--headless", "--hash")
                self.assertEqual(self.output("wine", EXE, *replay), self.output(NATIVE, *replay))
