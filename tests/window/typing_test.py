"""Text, the wheel and keyboard layouts, from a real window."""

import subprocess

from display import WindowTest
from harness import system_scene, wait_until

BLUE, RED = "#204080", "#ff0000"
SCENE = system_scene(
    """local typed = ""
function S:fixedUpdate()
  if Input.pressed "insert" then listening = not listening end
  if not listening then return end
  typed = typed .. Input.text
  if Input.pressed "backspace" then typed = typed:sub(1, -2) end
  if Input.pressed "enter" then print("typed [" .. typed .. "]") end
  if Input.wheel ~= 0 then print("wheel", Input.wheel) end
end
function S:drawUI(g) if listening then g:rect(20, 700, 40, 40, { color = "#ff0000" }) end end""",
    f'Camera {{ height = 7.2, background = "{BLUE}" }},'
    f'GameObject {{ BoxCollider2D {{ size = {{ 2, 2 }} }}, ShapeRenderer {{ color = "{RED}" }} }}',
)
WHEEL_UP, WHEEL_DOWN = 4, 5
BESIDE_THE_BOX = (750, 360)
# X's codes for the places that have these keys on a US keyboard.
CONTROL, V, PERIOD = 37, 55, 60


class Typing(WindowTest):
    def setUp(self):
        super().setUp()
        self.write("main.lua", SCENE)

    def listen(self):
        self.xdotool("key", "Insert")
        self.wait_for_pixel(20, 700, RED)

    def copy(self, text):
        (self.folder / "copied").write_text(text, encoding="utf-8")
        command = ["xclip", "-quiet", "-selection", "clipboard", self.folder / "copied"]
        owner = subprocess.Popen(command, env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        self.addCleanup(owner.communicate)
        self.addCleanup(owner.terminate)
        owner.stderr.readline()  # it announces that it is waiting

    def use_layout(self, *layout):
        self.xdotool("key", "shift")  # The server loads the layout of xdotool's keyboard at its first key.
        subprocess.run(["setxkbmap", *layout], env=self.env, check=True)
        self.addCleanup(subprocess.run, ["setxkbmap", "us", "-variant", ""], env=self.env, check=True)

    def test_text_arrives_in_order_only_while_it_is_read_and_is_recorded(self):
        self.copy("süm\n" + "x" * 300)
        self.open("--record", "run.rec")
        self.xdotool("type", "unheard")
        self.listen()
        self.xdotool("key", "--delay", 0, "a", "b", "BackSpace", "C", "ctrl+v", "Return")
        expected = f"typed [aCsüm {'x' * 300}]"
        self.game.expect(expected)
        self.game.process.terminate()
        self.game.finish()
        self.assertIn(expected, self.call("replay", "run.rec", "--headless").stdout)

    def test_the_wheel_zooms_unless_the_game_reads_it(self):
        self.open()
        self.xdotool("mousemove", 640, 360, "click", WHEEL_UP)
        self.wait_for_pixel(*BESIDE_THE_BOX, RED)
        self.listen()
        self.xdotool("click", WHEEL_DOWN)
        self.game.expect("wheel\t-1.0")
        self.assertEqual(self.screen().at(*BESIDE_THE_BOX), RED)
        self.xdotool("keydown", "ctrl", "click", WHEEL_DOWN, "keyup", "ctrl")
        self.wait_for_pixel(*BESIDE_THE_BOX, BLUE)
        self.xdotool("key", "F6", "click", WHEEL_UP)
        self.wait_for_pixel(*BESIDE_THE_BOX, RED)
        self.xdotool("key", "F6", "Return")
        self.game.expect("typed []")
        self.assertEqual([line for line in self.game.seen if "wheel" in line], ["wheel\t-1.0"])

    def test_shortcuts_follow_latin_labels_and_otherwise_places(self):
        self.copy("print('pasted')\n")
        for layout, key in [("ru", V), ("il", V), ("dvorak", PERIOD), ("fr", V)]:
            with self.subTest(layout):
                self.use_layout(layout)
                self.open()
                self.xdotool("key", "F4")
                wait_until(lambda: self.screen().at(600, 560) != BLUE, "the console")
                self.xdotool("key", f"{CONTROL}+{key}")
                self.game.expect("pasted")
                self.game.stop()
