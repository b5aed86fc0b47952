"""Recording what is played in a window, and replaying it in one."""
from display import WindowTest
from harness import system_scene

MAIN = system_scene("""function S:fixedUpdate()
  if Time.tick == 1 then print("started", os.time()) end
  if Input.pressed "a" then print("pressed", Time.tick, Input.mouse) end
  if Input.pressed "q" then Scene.quit() end
end
function S:drawUI(g) g:rect(0, 0, 100, 100) end""")


class Recording(WindowTest):
    def test_a_replay_in_a_window_or_headless_repeats_the_keys_and_the_mouse(self):
        self.write("main.lua", MAIN)
        self.open("--record", "run.rec", "--hash")
        self.xdotool("mousemove", 300, 200, "key", "a")
        self.game.expect("pressed")
        self.xdotool("key", "q")
        self.assertEqual(self.game.finish(), 0)
        self.write("main.lua", "error()")
        for flags in ([], ["--headless"]):
            done = self.call("replay", "run.rec", "--hash", "--timeout", "60", *flags)
            self.assertEqual(done.stdout.splitlines(), self.game.seen)
            self.assertRegex(done.stderr, r"^perigee: run.rec: \d+ ticks replayed")
