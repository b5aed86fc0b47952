"""The camera, the mouse and the tools in a 3D scene."""

from display import WindowTest
from harness import system_scene, wait_until

CENTRE = (640, 360)
MARKER = "#ff0000"

REPORTER = """function S:start() print "started" end
function S:fixedUpdate()
  local function text(point) return ("%.1f %.1f %.1f"):format((point + vec3(100, 100, 100)):unpack()) end
  self.looked = (self.looked or vec2(0, 0)) + Input.mouseDelta
  if Input.pressed "b" then print("body " .. text(Scene.find("box").position)) end
  if Input.pressed "c" then print("camera " .. text(Camera3D.position)) end
  if Input.pressed "m" then print(("mouse %.0f %.0f at %.0f"):format(self.looked.x, self.looked.y, Input.pointer.x)) end
  if Input.pressed "q" then Scene.quit() end
end
local Marker = Component {}
function Marker:draw(g) g:rect(0, 0, 0.5, 0.5, { color = "#ff0000" }) end"""

BODIES = """Physics3DSystem { gravity = { 0, 0, 0 }, sleep = false },
GameObject3D { name = "box", Rigidbody3D { mass = 1e4 }, BoxCollider3D { size = { 2, 2, 2 } } },
GameObject3D { position = { 0, 0, 2.8 }, Marker {} }"""
# At the depth of the box's front, one metre is 40 pixels.
FIXED = "Camera3D { position = { 0, 0, 10 }, target = { 0, 0, 0 }, fieldOfView = math.pi / 2 },"


class Tools3D(WindowTest):
    def play(self, camera, *flags):
        self.write("main.lua", system_scene(REPORTER, camera + BODIES))
        self.open("--record", "run.rec", "--hash", *flags)
        self.game.expect("started")

    def ask(self, key, word):
        self.xdotool("key", key)
        return self.game.expect(word)

    def wait_for_answer(self, key, answer):
        wait_until(lambda: self.ask(key, answer.split()[0]) == answer, answer)

    def quit_and_replay(self):
        self.xdotool("key", "q")
        self.assertEqual(self.game.finish(), 0)
        done = self.call("replay", "run.rec", "--hash", "--headless", "--timeout", "60")
        self.assertEqual(done.stdout.splitlines(), self.game.seen)

    def test_orbiting_and_zooming_are_input_that_replays(self):
        self.play("")
        start = self.ask("c", "camera")
        self.xdotool("mousemove", *CENTRE, "mousedown", 1)
        self.ask("c", "camera")
        self.xdotool("mousemove", 840, 400)
        wait_until(lambda: self.ask("c", "camera") != start, "an orbit")
        self.xdotool("mouseup", 1)
        orbited = self.ask("c", "camera")
        self.xdotool("click", 4)
        wait_until(lambda: self.ask("c", "camera") != orbited, "a zoom")
        self.quit_and_replay()

    def test_a_body_is_dragged_across_the_view_and_away_from_it(self):
        self.play(FIXED)
        self.xdotool("mousemove", *CENTRE, "keydown", "ctrl", "mousedown", 1, "keyup", "ctrl", "mousemove", 840, 280)

        def held_point_is_within_reach_of(*wanted):
            center = [float(number) - 100 for number in self.ask("b", "body").split()[1:]]
            return abs(sum((a - b) ** 2 for a, b in zip(center, wanted)) ** 0.5 - 1) < 0.15

        wait_until(lambda: held_point_is_within_reach_of(5, 2, 1), "the body at the mouse")
        self.xdotool("click", "--repeat", 10, "--delay", 1, 4)
        further = 1.05**10
        wait_until(lambda: held_point_is_within_reach_of(5 * further, 2 * further, 10 - 9 * further), "it further away")
        self.xdotool("mouseup", 1)
        self.quit_and_replay()

    def test_while_paused_a_body_is_placed_and_orbiting_leaves_the_camera_alone(self):
        self.play(FIXED)
        at_rest = wait_until(lambda: self.screen().where(MARKER), "the marker")
        self.assert_box(at_rest, (628, 348, 652, 372))
        self.xdotool("key", "F6", "mousemove", *CENTRE, "mousedown", 1, "mousemove", 560, 320, "mouseup", 1)
        self.xdotool("mousemove", 900, 500, "mousedown", 3, "mousemove", 700, 500, "mouseup", 3)
        wait_until(lambda: self.screen().where(MARKER)[2] < 600, "the marker to swing left")
        self.xdotool("key", "F6")
        self.assertEqual(self.ask("b", "body"), "body 98.0 101.0 100.0")
        self.assertEqual(self.ask("c", "camera"), "camera 100.0 100.0 110.0")
        self.xdotool("key", "F10")
        wait_until(lambda: self.screen().where(MARKER) == at_rest, "the game's own view")
        self.quit_and_replay()

    def test_the_debug_view_outlines_a_collider(self):
        self.play(FIXED)
        self.xdotool("key", "F2")

        def is_green(x, y):
            red, green, _ = bytes.fromhex(self.screen().at(x, y)[1:])
            return green > 160 and green > 1.8 * red

        wait_until(lambda: is_green(600, 340) and is_green(660, 320), "the box's left and top edges")
        self.assertFalse(is_green(620, 340))

    def test_the_debug_view_shows_a_rope(self):
        self.play(FIXED + "GameObject3D { position = { 4, 2, 1 }, Rope3D { length = 4, segments = 2 } },")
        self.xdotool("key", "F2")

        def is_turquoise():
            red, green, blue = bytes.fromhex(self.screen().at(800, 320)[1:])
            return min(green, blue) > red + 60

        wait_until(is_turquoise, "the first link")

    def test_the_debug_view_fades_the_small_triangles_of_a_height_field(self):
        field = """GameObject3D { position = { 0, -3, -20 }, ShapeRenderer { color = "#000" },
          HeightFieldCollider3D { size = { 40, 1, 40 }, heights = (function()
            local row, rows = {}, {}
            for i = 1, 81 do row[i], rows[i] = 0, row end
            return rows
          end)() } },"""
        self.play(FIXED + field)
        self.xdotool("key", "F2")

        def brightness():
            screen = self.screen()
            return sum(int(screen.at(x, 410)[1:3], 16) for x in range(700, 800)) / 100

        wait_until(lambda: brightness() > 10, "the edges")
        self.assertLess(brightness(), 80)

    def test_a_captured_mouse_has_no_limit_and_is_let_go_for_the_tools(self):
        self.play(FIXED + "Window { captureMouse = true },")
        wait_until(lambda: self.ask("m", "mouse").endswith("at 640"), "the capture")
        x, y = map(int, self.ask("m", "mouse").split()[1:3])
        for step in range(1, 5):
            self.xdotool("mousemove_relative", "--", 500, -30)
            self.wait_for_answer("m", f"mouse {x + 500 * step} {y - 30 * step} at 640")
        self.xdotool("key", "F3")

        def is_free():
            self.xdotool("mousemove", 90, 300, "mousemove", 100, 300)
            return self.ask("m", "mouse").endswith("at 100")

        wait_until(is_free, "the mouse to be let go")
        self.quit_and_replay()
