"""Games in Fennel, with the real compiler."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import PATIENCE, ProjectTest

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "perigee"  # where ./dev puts it
FENNEL = Path(os.environ.get("PERIGEE_FENNEL", CACHE / "fennel-trixie/usr/share/lua/5.4/fennel.lua"))

MAIN = """(local Talker (require :talker))
(local Hud (System {:ticks 0}))
(fn Hud.fixedUpdate [self] (set self.ticks (+ self.ticks 1)))
(Scene [(GameObject {:name "first" 1 (Talker {})}) (Hud {})])
"""
MACROS = "{:shout (fn [word] `(.. ,word MARK))}"


def talker(word, extra=""):
    """`extra` is on line 9, which is far from its line in the Lua that Fennel makes by default."""
    return f"""(import-macros {{: shout}} :macros)
;; A comment, and an empty line.

(local Talker (Component {{:word "{word}"
                          :count 0}}))

(fn Talker.fixedUpdate [self]
  (set self.count (+ self.count 1))
  {extra}
  (print (shout self.word) self.count Time.tick))
Talker
"""


@unittest.skipUnless(FENNEL.exists() or os.environ.get("CI"), "needs fennel.lua")
class Fennel(ProjectTest):
    def setUp(self):
        super().setUp()
        shutil.copy(FENNEL, self.folder / "fennel.lua")
        self.write("main.lua", 'return require("fennel").install().dofile("main.fnl")')
        self.write("main.fnl", MAIN)
        self.write("macros.fnl", MACROS.replace("MARK", '"!"'))
        self.write("talker.fnl", talker("alpha"))

    def watch(self, *flags):
        self.game = self.start("run", ".", "--headless", "--watch", *flags, stdin=subprocess.PIPE)
        self.game.expect("alpha!\t")

    def says(self, word):
        """Waits for the word, from the same `self` as ever."""
        _, count, tick = self.game.expect(word + "\t").split()
        self.assertEqual(count, tick)
        self.assertGreater(int(tick), 1)

    def save(self, name, text):
        self.write(name, text)
        self.game.expect(f"reloaded {name}")

    def answer(self, expression):
        self.game.send(f'print("answer", {expression})\n')
        return self.game.expect("answer\t").split("\t")[1:]

    def test_saves_keep_the_state_and_replay_without_the_project(self):
        self.watch("--record", "run.rec")
        self.save("talker.fnl", talker("beta"))
        self.says("beta!")
        self.save("macros.fnl", MACROS.replace("MARK", '"?"'))
        self.says("beta?")
        self.save("main.fnl", MAIN.replace("first", "second").replace("(+ self.ticks 1)", "(- (math.abs self.ticks))"))
        self.says("beta?")
        self.assertEqual(
            self.answer('Scene.find "second" ~= nil, #Scene.getComponents(require "talker")'), ["true", "1"]
        )
        self.game.send("Scene.quit()\n")
        self.assertEqual(self.game.finish(), 0)
        for path in self.folder.glob("*.fnl"):
            path.unlink()
        printed = [line for line in self.game.seen if line.startswith(("alpha", "beta"))]
        replayed = self.call("replay", "run.rec", "--headless", "--timeout", str(PATIENCE)).stdout.splitlines()
        self.assertEqual([line for line in replayed if line.startswith(("alpha", "beta"))], printed)

    def test_a_mistake_names_its_line_and_the_old_code_goes_on(self):
        self.watch()
        for text, message in [
            (talker("beta", "(nonesuch)"), "talker.fnl:9: Compile error: unknown identifier: nonesuch"),
            (talker("beta", "(print ])"), "talker.fnl:9: Parse error"),
            (talker("beta") + "\n(Rigidbody2D {:mas 1})\nTalker", "talker.fnl:13: Rigidbody2D: unknown key 'mas'"),
        ]:
            self.write("talker.fnl", text)
            self.assertTrue(self.game.expect(message).startswith(message))
            self.says("alpha!")
        self.save("macros.fnl", MACROS.replace("MARK", '"?"'))  # with the text of talker.fnl that last worked
        self.says("alpha?")
        self.write("talker.fnl", talker("beta", "(print (+ self.absent 1))"))
        self.game.expect("talker.fnl:9: attempt to perform arithmetic")
        self.game.expect("  talker.fnl:9: in 'Talker.fixedUpdate'")
        self.save("talker.fnl", talker("gamma"))
        self.says("gamma?")
        self.assertNotIn("\x1b", "".join(self.game.seen))

    def test_the_file_that_dofile_runs_keeps_its_classes_prefabs_and_levels(self):
        source = """(local Talker (require :talker))
          (local Coin (Component {:value 1}))
          (local Wall (Prefab (fn [] (print "wall")
                                (GameObject {:name "wall" :rotation 1}))))
          (local Door (Prefab (fn [] (print "door")
                                (GameObject {:name "door" :rotation 2 1 (Coin {})}))))
          (fn level [] (Scene [(GameObject {:name "level" :rotation 0.5}) (GameObject [(Talker {})])]))
          (set _G.game {: Coin : Wall : Door})
          (fn _G.begin [] (Scene.load level))
          (Scene [(GameObject [(Talker {})])])"""
        self.write("main.fnl", source)
        self.watch()
        self.game.send("begin()\n")
        self.game.expect("alpha!\t1\t")
        self.answer("Scene.spawn(game.Wall()), Scene.spawn(game.Door())")
        for old, new in (":value 1", ":value 7"), (":rotation 2", ":rotation 3"), (":rotation 0.5", ":rotation 0.25"):
            source = source.replace(old, new)
        lines = source.splitlines()
        self.save("main.fnl", "\n".join(lines[:2] + lines[4:6] + lines[2:4] + lines[6:]))
        values = ", ".join(f'Scene.find "{name}".rotation' for name in ("wall", "door", "level"))
        answer = self.answer(f"game.Coin, Scene.getComponents(game.Coin)[1].value, {values}")
        self.assertEqual(answer[0], "Coin")
        self.assertEqual([round(float(value), 3) for value in answer[1:]], [7, 1, 3, 0.25])

    def test_a_renamed_file_keeps_its_instances(self):
        self.watch()
        (self.folder / "talker.fnl").rename(self.folder / "speaker.fnl")
        self.write("main.fnl", MAIN.replace(":talker", ":speaker"))
        self.game.expect("talker.fnl has been renamed speaker.fnl")
        self.save("speaker.fnl", talker("beta"))
        self.says("beta!")

    def test_the_searcher_alone_is_enough(self):
        self.write("main.lua", 'table.insert(package.searchers, require("fennel").searcher) return require "game"')
        self.write("game.fnl", MAIN)
        self.watch()
        self.save("talker.fnl", talker("beta"))
        self.says("beta!")
        self.save("game.fnl", MAIN.replace("first", "second"))
        self.assertEqual(self.answer('Scene.find "second" ~= nil'), ["true"])
        self.says("beta!")

    def test_a_replay_with_the_project_runs_its_fennel(self):
        self.call("run", ".", "--headless", "--ticks=1", "--record=run.rec")
        self.write("macros.fnl", MACROS.replace("MARK", '"?"'))
        self.assertEqual(self.call("replay", "run.rec", "--headless", "--with", ".").stdout, "alpha?\t1\t1\n")

    @unittest.skipUnless(os.uname().sysname == "Linux", "packed games are for Linux")
    def test_a_packed_game_runs(self):
        self.call("pack", ".", "--output", "game.run")
        for path in self.folder.glob("*.fnl"):
            path.unlink()
        command = [self.folder / "game.run", "--headless", "--ticks=1"]
        env = {**self.env, "XDG_DATA_HOME": str(self.folder)}
        self.assertEqual(subprocess.check_output(command, env=env, text=True, timeout=PATIENCE), "alpha!\t1\t1\n")

    def test_tests_can_be_in_fennel(self):
        self.write("game_test.lua", 'require("fennel").install().dofile("game_test.fnl")')
        case = '(test "{}" (fn [t] (t:load "main.lua") (t:step)\n (t:contains (t:output) "{}") nil))\n'
        self.write("game_test.fnl", case.format("right", "alpha") + case.format("wrong", "beta") + "nil")
        done = self.call("test", status=1)
        self.assertIn("1 passed, 1 failed", done.stdout)
        self.assertRegex(done.stderr, "^game_test.fnl:4: ")

    def test_check_compiles_every_file(self):
        self.write("a_macros.fnl", "{:one (fn [] `(+ 0 1))}")
        self.write("later/fine.fnl", "(import-macros {: one} :a_macros)\n(one)")
        self.assertEqual(self.call("check", ".").stdout, "2 Lua files, 5 compiled to Lua, 0 mistakes\n")
        self.write("later/broken.fnl", "\n(nonesuch)")
        self.write("later/failing.fnl", '(error "at once")\nnil')
        self.write("talker.fnl", talker("alpha", '(Audio.play "absent.wav")'))
        places = [line.split(" ")[0] for line in self.call("check", ".", status=1).stderr.splitlines()]
        self.assertEqual(places, ["later/broken.fnl:2:", "later/failing.fnl:1:", "talker.fnl:9:"])

    def test_an_endless_macro_is_stopped(self):
        self.write("macros.fnl", "{:shout (fn [] (while true nil))}")
        self.assertIn("--timeout", self.call("run", ".", "--headless", "--timeout=0.1", status=1).stderr)
