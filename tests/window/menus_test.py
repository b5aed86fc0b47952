"""Menus in a real window."""

from display import WindowTest
from harness import system_scene

SCENE = system_scene(
    """local name = ""
function S:drawUI(g)
  g:rect(20, 700, 40, 40, { color = UI.isTyping and "#00ff00" or "#ff0000" })
  if UI.button("Quit", { position = { 200, 100 }, focusable = false }) then Scene.quit() end
  if UI.button "Greet" then print("hello " .. name) end
  name = UI.textField("Name", name)
end"""
)


class Menus(WindowTest):
    def test_keys_and_clicks_work_a_menu_in_the_least_memory_and_replay(self):
        self.write("main.lua", SCENE)
        self.open("--record", "run.rec", "--memory", "4")
        self.xdotool("key", "Down")
        self.wait_for_pixel(20, 700, "#00ff00")
        self.xdotool("key", "--delay", 0, "d", "x", "BackSpace", "a", "Home", "A", "Up", "Return")
        self.game.expect("hello Ada")
        self.xdotool("mousemove", 200, 100, "click", 1)
        self.assertEqual(self.game.finish(), 0)
        self.assertEqual(self.call("replay", "run.rec", "--headless").stdout, "hello Ada\n")
