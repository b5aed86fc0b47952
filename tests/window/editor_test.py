"""Building and changing levels in the editor, with a real mouse and real keys."""

import signal

from display import WindowTest
from harness import wait_until

# A camera that is 10 m high is fitted between the palette and the inspector.
ORIGIN, PER_METRE = (518, 360), 72 * 764 / 1280
PALETTE_X, BODY_BUTTON_Y, FIRST_SHAPE_Y, ROW = 70, 85, 116, 20
ARROW, RING, LIMIT = 60, 64, 48
GREEN = "#73de59"  # of the handle for y

DESCRIBE = """return function()
  for _, type in ipairs { Collider2D, Collider3D } do
    for _, collider in ipairs(Scene.getComponents(type)) do
      local object, bounds = collider.gameObject, collider.bounds
      print("seen", object.name, object.parent and object.parent.name, object.worldRotation, bounds.min, bounds.max)
    end
  end
  print "that is all"
end"""


def at(x, y):
    return round(ORIGIN[0] + x * PER_METRE), round(ORIGIN[1] - y * PER_METRE)


def shifted(point, x, y):
    return point[0] + x, point[1] + y


class Editor(WindowTest):
    def edit(self, source):
        self.write("main.lua", source)
        self.open(command="edit")
        wait_until(lambda: self.screen().at(3, 3) != self.screen().at(300, 300), "the toolbar")

    def source(self):
        return (self.folder / "main.lua").read_bytes().decode()

    def wait_for(self, text):
        try:
            wait_until(lambda: text in self.source(), repr(text))
        except AssertionError as error:
            raise AssertionError(f"{error} in\n{self.source()}") from None

    def click(self, point, *keys, button=1):
        self.with_keys(keys, "mousemove", *point, "click", button)

    def drag(self, start, end, *keys):
        self.with_keys(keys, "mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)

    def with_keys(self, keys, *actions):
        down = [word for key in keys for word in ("keydown", key)]
        up = [word for key in keys for word in ("keyup", key)]
        self.xdotool(*down, *actions, *up)

    def choose(self, y):
        """Clicks a row of the palette, and waits until it is lit."""
        self.click((PALETTE_X, y))

        def is_lit():
            red, _, blue = bytes.fromhex(self.screen().at(PALETTE_X + 30, y - 8)[1:])
            return blue - red > 35

        wait_until(is_lit, "the palette's row")

    def add(self, row, point, expected):
        self.choose(FIRST_SHAPE_Y + row * ROW)
        self.click(point)
        self.wait_for(expected)

    def seen_by(self, game):
        game.expect("that is all")
        return [line for line in game.seen if line.startswith("seen")]

    def assert_runs_as_shown(self, count):
        self.write("describe.lua", DESCRIBE)
        self.xdotool("key", "F4")
        wait_until(lambda: self.screen().at(400, 490) != self.screen().at(400, 600), "the console")
        self.xdotool("type", 'require "describe" ()')
        self.xdotool("key", "Return")
        shown = self.seen_by(self.game)
        self.game.process.send_signal(signal.SIGTERM)
        self.game.finish()
        self.write(
            "main.lua",
            self.source().replace("return Scene {", 'return Scene { System { awake = require "describe" } {},'),
        )
        ran = self.call("run", ".", "--headless", "--ticks", "0").stdout
        self.assertEqual([line for line in ran.splitlines() if line.startswith("seen")], shown)
        self.assertEqual(len(shown), count)

    def test_build_a_level_from_nothing_undo_some_and_run_it(self):
        self.edit("-- My level\r\nreturn Scene {}\r\n")
        self.add(0, at(0, -3), "position = { 0, -3 }")
        self.xdotool("key", "r")
        self.drag(at(0.5, -3), at(4, -3), "shift")
        self.wait_for("size = { 8, 1 }")
        self.add(3, at(-3, 1), '"polygon"')
        self.xdotool("key", "t")
        self.drag(at(-2, 1.5), at(-2, 3))
        self.wait_for("{ 1, 2 }")
        self.drag(at(-3, 1.75), at(-4, 2.5))
        self.wait_for("{ 1, 2 }, { -1, 1.5 } }")
        self.click(at(-2, 3), button=3)
        self.wait_for("{ 1, -0.5 }, { -1, 1.5 } }")
        self.click((PALETTE_X, BODY_BUTTON_Y))
        # "Dynamic" begins further left than "Static".
        wait_until(lambda: any(self.screen().at(41, y) > "#9" for y in range(80, 90, 4)), "the button's new label")
        self.add(0, at(2, 2), "position = { 2, 2 }, Rigidbody2D {}")
        self.xdotool("key", "e")
        self.drag(shifted(at(2, 2), RING, 0), shifted(at(2, 2), 55, -32))
        self.wait_for("rotation = math.rad(30)")
        self.xdotool("key", "ctrl+d")
        self.wait_for("position = { 2.5, 2 }")
        self.xdotool("key", "w")
        self.drag(shifted(at(2.5, 2), ARROW, 0), shifted(at(5.5, 2), ARROW, 20))
        self.wait_for("position = { 5.5, 2 }")
        self.drag(at(0.5, 4), at(7, 0.5))
        self.xdotool("key", "Up")
        self.wait_for("position = { 2, 2.5 }")
        self.click(at(-3, -3), "shift")
        self.xdotool("key", "p")
        self.wait_for("position = { 5.5, 5.5 }")
        kept = self.source()
        self.click(at(-3.7, 1))
        self.xdotool("key", "Delete", "ctrl+a", "Delete")
        self.wait_for("Scene {\r\n}")
        self.xdotool("key", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+shift+z")
        wait_until(lambda: self.source() == kept, "the undone deletions")
        box = 'GameObject { name = "box", position = { %s, 5.5 }, rotation = math.rad(30), '
        box += "Rigidbody2D {}, BoxCollider2D {} }"
        self.assertEqual(
            kept.split("\r\n"),
            [
                "-- My level",
                "return Scene {",
                '  GameObject { name = "box", position = { 0, -3 }, BoxCollider2D { size = { 8, 1 } }, '
                f"{box % 2}, {box % 5.5} }},",
                '  GameObject { name = "polygon", position = { -3, 1 }, '
                "PolygonCollider2D { points = { { -1, -0.5 }, { 1, -0.5 }, { -1, 1.5 } } } },",
                "}",
                "",
            ],
        )
        self.assert_runs_as_shown(4)

    def test_sides_snap_to_other_objects_unless_control_is_held(self):
        floor = "GameObject { position = { 0, -2.13 }, BoxCollider2D { size = { 9, 1 } } }"
        self.edit(
            f"return Scene {{ Camera {{ height = 10, position = {{ 0, 0 }} }}, {floor},\n"
            "GameObject { position = { 2, 3 }, CircleCollider2D {} } }"
        )
        self.drag(at(2, 3), at(2, -1.05))
        self.wait_for("position = { 2, -1.13 }")
        self.drag(shifted(at(2, -1.13), -12, 12), shifted(at(2, -1.13), -12, 3), "ctrl")
        self.wait_for("position = { 2, -0.92 }")

    def test_joints_have_handles_and_expressions_get_a_question(self):
        self.edit(
            "local X = 1\nreturn Scene { Camera { height = 10, position = { 0, 0 } },\n"
            "GameObject { position = { X * 2, 0 }, Rigidbody2D {},\n"
            "BoxCollider2D { size = { 4, 1 } }, HingeJoint2D {} } }"
        )
        self.click(at(3.5, 0))
        self.xdotool("key", "t")
        self.drag(at(2, 0), at(0.5, 0))
        self.wait_for("HingeJoint2D { anchor = { -1.5, 0 } }")
        self.drag(shifted(at(0.5, 0), 34, -34), shifted(at(0.5, 0), 0, -LIMIT))
        self.wait_for("limits = { math.rad(-45), math.rad(90) }")
        before = self.source()
        self.xdotool("key", "Right", "Escape", "Left", "Left", "1")
        self.wait_for("X * 2 - 0.5")
        self.assertEqual(self.source().replace(" - 0.5", ""), before)

    def test_play_from_here_and_come_back(self):
        self.edit(
            "local S = Component {}\n"
            "function S:onCollisionEnter() print('landed at ' .. self.gameObject.position.x) end\n"
            "return Scene { Camera { height = 10, position = { 0, 0 } },\n"
            "GameObject { position = { 0, -2 }, BoxCollider2D { size = { 9, 1 } } },\n"
            "GameObject { position = { 0, 1 }, Rigidbody2D {}, CircleCollider2D {}, S {} } }"
        )
        self.drag(at(0, 1), at(3, 1))
        self.wait_for("{ 3, 1 }")
        self.xdotool("key", "ctrl+p")
        self.game.expect("landed at 3")
        self.xdotool("key", "ctrl+p", "Left")
        self.wait_for("{ 2.5, 1 }")
        self.xdotool("key", "ctrl+e")
        self.game.expect("landed at 2.5")
        self.xdotool("key", "ctrl+e", "Down")
        self.wait_for("{ 2.5, 0.5 }")

    def test_a_typed_name_is_written_as_a_string(self):
        self.edit("return Scene { GameObject { name = 'a', BoxCollider2D {} } }")
        self.click((1000, 166))
        wait_until(lambda: self.screen().at(1150, 283) != self.screen().at(1270, 283), "the row of the name")
        idle = self.screen().at(1150, 291)
        self.click((1150, 283))
        wait_until(lambda: self.screen().at(1150, 291) != idle, "the field's underline")
        self.xdotool("type", '"}} os.exit() --')
        self.xdotool("key", "Return")
        self.wait_for('name = "\\"}} os.exit() --", BoxCollider2D')

    def test_build_in_3d(self):
        self.edit("return Scene {}")
        self.add(6, at(0, 0), 'GameObject3D { name = "box", position = { 0, 0.5, 0 }, BoxCollider3D {} }')
        left, top, right, _ = wait_until(lambda: self.screen().where(GREEN), "the arrow for y")
        tip = ((left + right) // 2, top + 8)
        self.drag(tip, shifted(tip, 0, -90))
        wait_until(lambda: "{ 0, 0.5, 0 }" not in self.source(), "the move")
        self.assertRegex(self.source(), r"position = \{ 0, (2|2\.5|3), 0 \}")
        self.add(1, (400, 450), '"sphere"')
        self.assertRegex(self.source(), r'"sphere", position = \{ -?\d(\.5)?, 0\.5, -?\d(\.5)? \}')
        self.assert_runs_as_shown(2)

    def test_a_click_reaches_an_object_under_an_arrow(self):
        box = "GameObject {{ position = {{ {}, 0 }}, BoxCollider2D {{}} }}".format
        self.edit(f"return Scene {{ Camera {{ height = 10 }}, {box(0)}, {box(1.5)}, {box(-3)} }}")
        self.click(at(-0.3, -0.3))
        self.click(shifted(at(0, 0), ARROW, 0), "shift")
        self.xdotool("key", "Delete")
        self.wait_for(f"return Scene {{ Camera {{ height = 10 }}, {box(-3)} }}")

    def test_a_replay_cannot_be_edited(self):
        source = (
            "local S = System {} function S:fixedUpdate() print(Time.tick) end return Scene { S {}, GameObject {} }"
        )
        self.headless(source, "--ticks", "600", "--record", "run.rec")
        self.open(command="replay", path="run.rec")
        self.xdotool("key", "ctrl+e", "ctrl+a", "Delete")
        self.game.expect("300")
        self.assertEqual(self.source(), source)
