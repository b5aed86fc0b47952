"""A headless run, from its flags to its exit status."""

import json
import re
import signal
import sys
import unittest

from harness import ProjectTest, system_scene

COUNTER = system_scene("function S:fixedUpdate() print(Time.tick) end")
DICE = system_scene("function S:start() print(math.random(1 << 40), Noise.perlin(0.37)) end")
PILE = """local all = { GameObject { position = { 0, -1 }, BoxCollider2D { size = { 80, 2 } } } }
for i = 0, 299 do
  all[#all + 1] = GameObject {
    position = { i % 30 * 0.7 - 10 + math.random() * 0.1, 0.4 + i // 30 * 0.7 }, Rigidbody2D {},
    i % 2 == 0 and BoxCollider2D { size = { 0.5, 0.5 } } or CircleCollider2D { radius = 0.3 },
  }
end
return Scene { all }
"""
SPRAY = """local Spray = Component {}
function Spray:awake()
  for i = 0, 2499 do
    self:getComponent(Particles2D):addParticle(i % 100 * 0.11 - 5 + math.random() * 0.01, 1 + i // 100 * 0.11)
  end
end
return Scene {
  GameObject { position = { 0, -1 }, BoxCollider2D { size = { 80, 2 } } }, GameObject { Particles2D {}, Spray {} },
  GameObject { position = { 0, 0.5 }, SoftBody2D {} }, GameObject { position = { 7, 4 }, Cloth2D {} },
}
"""


class Flags(ProjectTest):
    def test_ticks(self):
        self.assertEqual(self.headless(COUNTER, "--ticks", "3").stdout, "1\n2\n3\n")
        self.assertEqual(self.headless(COUNTER, "--ticks", "0").stdout, "")
        self.assertEqual(self.headless(COUNTER, "--ticks", "3", "--watch").stdout, "1\n2\n3\n")

    def test_seed(self):
        def roll(*flags):
            return self.headless(DICE, "--ticks", "1", *flags).stdout

        self.assertEqual(roll(), roll("--seed", "0"))
        self.assertEqual(len({roll(), roll("--seed", "1"), roll("--seed", "-1")}), 3)

    def test_a_random_seed_can_be_repeated(self):
        first, second = (self.headless(DICE, "--ticks", "1", "--seed", "random") for _ in range(2))
        self.assertNotEqual(first.stdout, second.stdout)
        seed = re.search(r"--seed (\d+)", first.stderr)[1]
        self.assertEqual(self.headless(DICE, "--ticks", "1", "--seed", seed).stdout, first.stdout)

    def test_set(self):
        source = "local p = Scene.params print(p.n + 1, p.x * 2, p.on == true, p.text, #p.empty) return Scene {}"
        values = ["n=1", "n=41", "x=-0.25", "on=true", "text=a=b c", "empty="]
        done = self.headless(source, "--ticks", "0", *(f"--set={value}" for value in values))
        self.assertEqual(done.stdout, "42\t-0.5\ttrue\ta=b c\t0\n")

    def test_the_hash_is_a_last_line_of_its_own(self):
        done = self.headless(system_scene('function S:start() io.write("half") end'), "--ticks", "1", "--hash")
        self.assertRegex(done.stdout, r"^half\nhash [0-9a-f]{16}\n$")

    def test_the_hash_covers_particles_on_any_number_of_threads(self):
        def ending(*flags):
            return self.headless(SPRAY, "--ticks", "40", "--hash", *flags).stdout

        usual = ending("--threads", "1")
        self.assertEqual(ending("--threads", "3"), usual)
        self.assertNotEqual(ending("--seed", "1"), usual)

    def test_the_hash_follows_the_simulation_alone(self):
        def ending(*flags):
            return self.headless(PILE, "--ticks", "40", "--hash", *flags).stdout

        usual = ending()
        for flags in (
            ["--threads", "1"],
            ["--threads", "3"],
            ["--simd", "scalar"],
            ["--watch"],
            ["--screenshot", "shot.png", "--stats", "stats.json"],
        ):
            self.assertEqual(ending(*flags), usual, flags)
        self.assertNotEqual(ending("--seed", "1"), usual)

    def stats(self, source, *flags):
        self.headless(source, "--stats", "stats.json", *flags)
        return json.loads((self.folder / "stats.json").read_text())

    def test_stats_add_up(self):
        stats = self.stats(PILE, "--ticks", "20", "--threads", "3", "--simd", "scalar")
        self.assertEqual([stats[key] for key in ("ticks", "colliders", "threads", "simd")], [20, 301, 3, "scalar"])
        self.assertAlmostEqual(stats["physics_ms"] + stats["script_ms"], stats["tick_ms"], places=4)
        self.assertTrue(0 < sum(stats["phase_ms"].values()) <= stats["physics_ms"] + 1e-4, stats)
        self.assertGreaterEqual(stats["worst_tick_ms"], stats["tick_ms"])
        self.assertEqual(stats["p99_tick_ms"], stats["worst_tick_ms"])  # There are fewer than 100 ticks.
        self.assertGreater(min(stats["engine_peak_bytes"], stats["script_peak_bytes"]), 0)
        self.assertEqual(stats["peak_bytes"], stats["engine_peak_bytes"] + stats["script_peak_bytes"])

    def test_timings_leave_out_the_first_tick(self):
        stats = self.stats(PILE, "--ticks", "1")
        self.assertEqual([stats[key] for key in ("ticks", "tick_ms", "worst_tick_ms")], [1, 0, 0])


class Endings(ProjectTest):
    def test_quit_gives_its_code_when_the_tick_ends(self):
        source = system_scene('function S:fixedUpdate() Scene.quit(7) end function S:lateUpdate() print("late") end')
        self.assertEqual(self.headless(source, status=7).stdout, "late\n")
        self.assertEqual(self.headless(source, "--watch", status=7).stdout, "late\n")

    def test_the_first_error_ends_it(self):
        source = system_scene('function S:fixedUpdate() print(Time.tick) assert(Time.tick < 2, "boom") end')
        done = self.headless(source, status=1)
        self.assertEqual(done.stdout, "1\n2\n")
        self.assertIn("boom", done.stderr)

    def test_an_error_outranks_quitting(self):
        done = self.headless(system_scene('function S:start() Scene.quit(0) error("boom") end'), status=1)
        self.assertRegex(done.stderr, "^main.lua:2: boom")

    def test_a_scene_that_cannot_be_built_names_a_line(self):
        for part, line in [
            ('Follow { target = Ref "nobody" }', 4),
            ("HingeJoint2D { connected = GameObject {} }", 4),
            ("Rigidbody2D {}", 2),
        ]:
            source = "local Follow = Component { target = false }\nreturn Scene {\nGameObject { Rigidbody2D {},\n%s } }"
            self.assertRegex(self.headless(source % part, status=1).stderr, f"^main.lua:{line}: ")

    def test_a_file_that_does_not_load(self):
        self.assertRegex(self.headless("\nif then", status=1).stderr, "^main.lua:2: ")
        self.assertIn("main.lua", self.headless("return 5", status=1).stderr)

    def test_an_interrupt_still_writes_the_results(self):
        self.write("main.lua", system_scene('function S:start() print("ready") end'))
        for number, flags in ((signal.SIGINT, []), (signal.SIGINT, ["--watch"]), (signal.SIGTERM, [])):
            with self.subTest(number=number, flags=flags):
                game = self.start("main.lua", "--headless", "--hash", *flags)
                game.expect("ready")
                game.process.send_signal(number)
                self.assertEqual(game.finish(), -number)
                self.assertRegex(game.seen[-1], "^hash ")

    def test_an_interrupt_ends_an_endless_loop(self):
        forever = 'print("ready") while true do pcall(function() while true do end end) end'
        self.write("loading.lua", forever)
        self.write("ticking.lua", system_scene(f"function S:fixedUpdate() {forever} end"))
        games = [self.start("loading.lua", "--headless"), self.start("ticking.lua", "--headless")]
        for game in games:
            game.expect("ready")
            game.process.send_signal(signal.SIGINT)
        self.assertEqual([game.finish() for game in games], [-signal.SIGINT] * 2)


@unittest.skipUnless(sys.platform == "linux", "elsewhere there is always a display")
class NoDisplay(ProjectTest):
    def test_it_says_so_runs_ten_seconds_and_saves_a_picture(self):
        self.write("main.lua", system_scene("function S:fixedUpdate() print(Time.tick) end", "tickRate = 30"))
        done = self.call("main.lua")
        self.assertRegex(done.stderr, "no display.*perigee-screenshot.png")
        self.assertEqual(done.stdout.split()[-1], "300")
        self.assertEqual(self.picture("perigee-screenshot.png").height, 720)

    def test_it_honours_ticks_and_screenshot_on_sdls_unseen_driver(self):
        self.env = self.env | {"SDL_VIDEODRIVER": "offscreen"}
        self.write("main.lua", COUNTER)
        self.assertEqual(self.call("main.lua", "--ticks", "2", "--screenshot", "mine.png").stdout, "1\n2\n")
        self.assertEqual([path.name for path in self.folder.glob("*.png")], ["mine.png"])

    def test_an_error_ends_it(self):
        for source in ("if then", system_scene('function S:start() error("boom") end')):
            self.write("main.lua", source)
            self.call("main.lua", status=1)
