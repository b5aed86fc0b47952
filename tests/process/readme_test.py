"""The README's game does what it says."""
import re

from harness import REPOSITORY, ProjectTest

PLAY = """test("hops", function(t)
  t:load "main.lua"
  t:step(120)
  t:contains(t:output(), "hit ground")
  t:press "space"
  t:step(30)
  t:between(Scene.find("ball").position.y, 2, 2.5)
end)"""


class Readme(ProjectTest):
    def test_its_game_plays(self):
        readme = (REPOSITORY / "README.md").read_text(encoding="utf-8")
        self.write("hop/main.lua", re.search(r"```lua\n(.*?)```", readme, re.DOTALL)[1])
        self.write("hop/hop_test.lua", PLAY)
        self.assertIn("1 passed, 0 failed", self.call("test").stdout)
