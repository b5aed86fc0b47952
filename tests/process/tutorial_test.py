"""The tutorial's steps each give a game that runs, and the last one can be won."""
import re

from harness import REPOSITORY, ProjectTest

WIN = """test("can be won", function(t)
  t:load "main.lua"
  local function rollTo(x)
    local ball = Scene.find "player"
    local body = ball:getComponent(Rigidbody2D)
    for _ = 1, 480 do
      t:release("left", "right")
      t:hold(ball.position.x + body.velocity.x / 2 < x and "right" or "left")
      t:step()
    end
    t:release("left", "right")
  end
  local function jump()
    t:press "space"
    t:step(120)
  end
  rollTo(8.5)
  jump()
  rollTo(14.5)
  jump()
  rollTo(18.5)
  t:equal(Scene.getSystem(require "score").left, 0)
end)"""


class Tutorial(ProjectTest):
    def edit_main(self, diff):
        old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] == sign) for sign in "-+")
        main = (self.folder / "main.lua").read_text(encoding="utf-8")
        self.assertIn(old, main)
        self.write("main.lua", main.replace(old, new))

    def test_every_step_runs(self):
        steps = (REPOSITORY / "docs/tutorial.md").read_text(encoding="utf-8").split("\n## ")[1:]
        for step in steps:
            for language, code in re.findall(r"```(lua|diff)\n(.*?)```", step, re.DOTALL):
                if language == "diff":
                    self.edit_main(code)
                else:
                    self.write(re.match(r"-- (\S+)", code)[1], code)
            self.assertEqual(self.call("run", ".", "--headless", "--ticks", "30").stderr, "")
        self.write("win_test.lua", WIN)
        self.assertIn("2 passed, 0 failed", self.call("test").stdout)
