"""Selecting, editing and copying in the inspector."""

import subprocess

from display import WindowTest
from harness import PATIENCE, wait_until

SCENE = """local Gun = Component { armed = false, force = 30.0 }
local told
function Gun:lateUpdate() if Input.pressed "mouse1" then print "clicked" end end
function Gun:fixedUpdate()
  local state = ("armed %s force %s"):format(self.armed, self.force)
  if state ~= told then print(state) end
  told = state
end
return Scene { Camera { background = "#204080" },
  GameObject { name = "Cannon", Gun {}, BoxCollider2D { size = { 2, 2 } }, ShapeRenderer {} } }"""

EDGE_X, LABEL_X, VALUE_X, KEEP_X, COPY_X = 910, 980, 1150, 1205, 1245
TITLE_Y = 14
CANNON_LINE_Y = 166
# With the GameObject heading closed.
OBJECT_HEADING_Y, GUN_HEADING_Y, ARMED_Y, FORCE_Y, MESSAGE_Y = 263, 283, 323, 343, 702


class Inspector(WindowTest):
    def click(self, x, y):
        self.xdotool("mousemove", x, y, "click", 1)

    def wait_for_heading(self, y):
        def is_drawn():
            red, _, blue = bytes.fromhex(self.screen().at(EDGE_X, y)[1:])
            return blue - red > 35

        wait_until(is_drawn, f"a heading at {y}")

    def open_inspector(self):
        self.write("main.lua", SCENE)
        self.open()
        self.xdotool("key", "F3")
        self.wait_for_panel(EDGE_X)

    def wait_for_panel(self, x):
        wait_until(lambda: self.screen().at(x, 600) != "#204080", f"the panel at {x}")

    def inspect_by_clicking(self, x, y):
        self.open_inspector()
        self.xdotool("keydown", "ctrl", "mousemove", x, y, "click", 1, "keyup", "ctrl")
        self.wait_for_heading(OBJECT_HEADING_Y)
        self.click(LABEL_X, OBJECT_HEADING_Y)
        self.wait_for_heading(GUN_HEADING_Y)

    def type_force(self, text):
        idle = self.screen().at(VALUE_X, FORCE_Y + 8)
        self.click(VALUE_X, FORCE_Y)
        wait_until(lambda: self.screen().at(VALUE_X, FORCE_Y + 8) != idle, "the field's underline")
        self.xdotool("type", text)
        self.xdotool("key", "Return")

    def shows_alarm(self):
        screen = self.screen()
        return any(int(screen.at(x, MESSAGE_Y)[1:3], 16) > 200 for x in range(EDGE_X, VALUE_X))

    def clipboard(self):
        return subprocess.run(
            ["xclip", "-out", "-selection", "clipboard"],
            env=self.env,
            check=False,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        ).stdout

    def test_select_in_the_list_then_type_and_copy(self):
        self.inspect_by_clicking(LABEL_X, CANNON_LINE_Y)
        self.type_force("true")
        wait_until(self.shows_alarm, "the reason for the refusal")
        self.type_force("32.5")
        self.game.expect("force 32.5")
        self.assertEqual(self.game.seen, ["armed false force 30.0", "armed false force 32.5"])
        self.click(COPY_X, FORCE_Y)
        self.assertEqual(wait_until(self.clipboard, "the clipboard"), "force = 32.5")
        self.click(KEEP_X, FORCE_Y)
        self.game.expect("reloaded main.lua")
        self.assertEqual((self.folder / "main.lua").read_text(), SCENE.replace("30.0", "32.5"))

    def test_select_in_the_world_then_click_and_drag(self):
        self.inspect_by_clicking(640, 360)
        self.click(VALUE_X, ARMED_Y)
        self.game.expect("armed true force 30.0")
        self.xdotool("mousemove", VALUE_X, FORCE_Y, "mousedown", 1, "mousemove", VALUE_X + 25, FORCE_Y)
        self.game.expect("armed true force 32.5")
        self.xdotool("mouseup", 1)

    def test_the_game_keeps_its_clicks(self):
        self.open_inspector()
        self.click(640, 360)
        self.game.expect("clicked")

    def test_search_finds_an_object_by_its_component_and_then_a_field(self):
        self.open_inspector()
        self.click(VALUE_X, TITLE_Y)
        wait_until(
            lambda: self.screen().at(VALUE_X, TITLE_Y + 9) != self.screen().at(VALUE_X, TITLE_Y), "the underline"
        )
        self.xdotool("type", "gUN")
        self.xdotool("key", "Return")
        self.wait_for_heading(OBJECT_HEADING_Y)
        self.click(VALUE_X, TITLE_Y)
        wait_until(
            lambda: self.screen().at(VALUE_X, TITLE_Y + 9) != self.screen().at(VALUE_X, TITLE_Y), "the underline"
        )
        self.xdotool("key", "ctrl+u", "a", "r", "m")
        wait_until(lambda: self.screen().at(VALUE_X, 363) == self.screen().at(VALUE_X, 600), "the other rows to go")
        self.click(VALUE_X, OBJECT_HEADING_Y + 20)
        self.game.expect("armed true")

    def test_it_can_be_widened_and_moved_to_the_other_side(self):
        self.open_inspector()
        self.xdotool("mousemove", 902, 400, "mousedown", 1)
        self.xdotool("mousemove", 780, 400)
        self.wait_for_panel(790)
        self.xdotool("mouseup", 1, "mousemove", 820, TITLE_Y, "mousedown", 1, "mousemove", 100, TITLE_Y)
        self.wait_for_panel(490)
        self.xdotool("mouseup", 1)
        self.wait_for_pixel(EDGE_X, 600, "#204080")
