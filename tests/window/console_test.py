"""Typing at the window's console."""

import subprocess

from display import WindowTest
from harness import system_scene, wait_until

SCENE = system_scene(
    """function S:fixedUpdate()
  if Input.pressed "a" then print("the game saw a") end
  if broken then error("it broke") end
end""",
    'Camera { background = "#204080" }, GameObject { name = "crate", BoxCollider2D {}, ShapeRenderer {} }',
)


class Console(WindowTest):
    def setUp(self):
        super().setUp()
        self.write("main.lua", SCENE)
        self.open()

    def open_console(self):
        background = self.screen().at(600, 560)
        self.xdotool("key", "F4")
        wait_until(lambda: self.screen().at(600, 560) != background, "the console")

    def enter(self, line):
        self.xdotool("type", "--delay", 1, line)
        self.xdotool("key", "Return")

    def scrollback_colors(self):
        """Which of red, green and blue clearly leads in some pixel between the heading and the prompt."""
        screen = self.screen()
        pixels = {bytes.fromhex(screen.at(x, y)[1:]) for x in range(10, 200) for y in range(515, 680)}
        return {"red" if r > b + 80 else "blue" if b > r + 80 else "grey" for r, _, b in pixels if max(r, b) > 110}

    def test_tab_completes_globals_and_members(self):
        self.open_console()
        for start, end in (("Came", ".backg"), ("", ' = "#00ff00"')):
            self.xdotool("type", start)
            self.xdotool("key", "Tab")
            self.xdotool("type", end)
        self.xdotool("key", "Return")
        self.wait_for_pixel(100, 100, "#00ff00")

    def test_typed_lines_change_the_game_and_are_not_its_keys(self):
        self.open_console()
        self.enter("function paint(a)")
        self.enter("Camera.background = a end")
        self.enter("paint '#00ff00'")
        self.wait_for_pixel(100, 100, "#00ff00")
        self.xdotool("key", "Escape")
        wait_until(lambda: self.screen().at(600, 711) == self.screen().at(600, 708), "the focus mark to go")
        self.xdotool("key", "a", "F4")
        self.wait_for_pixel(600, 600, "#00ff00")
        self.open_console()
        self.enter("Scene.quit()")
        self.assertEqual(self.game.finish(), 0)
        self.assertEqual(self.game.seen.count("the game saw a"), 1)

    def test_history_and_editing(self):
        self.open_console()
        self.enter("print('first', 1)")
        self.enter("print('second')")
        self.game.expect("second")
        self.xdotool("key", "Up", "Up", "Left", "BackSpace", "7", "Return")
        self.game.expect("first\t7")
        self.xdotool("type", "print('draft')")
        self.xdotool("key", "Up", "Down", "Return")
        self.game.expect("draft")

    def test_a_paste_keeps_its_lines(self):
        clipboard = subprocess.Popen(
            ["xclip", "-quiet", "-selection", "clipboard"],
            env=self.env,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        self.addCleanup(clipboard.communicate)
        self.addCleanup(clipboard.terminate)
        clipboard.stdin.write("-- a comment\nfor i = 1, 2 do\n  sum = (sum or 0) + i\nend\nprint('süm', sum)")
        clipboard.stdin.close()
        clipboard.stdin = None
        clipboard.stderr.readline()  # it announces that it is waiting
        self.open_console()
        self.xdotool("key", "ctrl+v", "Return")
        self.game.expect("süm\t3")

    def test_the_scrollback_shows_prints_and_errors(self):
        self.xdotool("key", "a")
        self.game.expect("the game saw a")
        self.open_console()
        wait_until(lambda: self.scrollback_colors() == {"grey"}, "the earlier print")
        self.enter("error('oops')")
        wait_until(lambda: self.scrollback_colors() == {"grey", "blue", "red"}, "the line and its error")
        self.enter("for i = 1, 3000 do print(i) end")
        wait_until(lambda: self.scrollback_colors() == {"grey"}, "the error to scroll away")

    def test_it_works_while_an_error_has_paused_the_game(self):
        self.open_console()
        self.enter("broken = true")
        self.game.expect("it broke")
        self.enter("print('still', broken)")
        self.game.expect("still\ttrue")

    def test_a_line_shows_in_a_paused_game(self):
        self.xdotool("key", "F6")
        self.open_console()
        self.enter("Scene.find('crate'):destroy()")
        self.wait_for_pixel(640, 360, "#204080")

    def test_selected_is_the_inspectors_object(self):
        self.xdotool("key", "F3", "keydown", "ctrl", "mousemove", 640, 360, "click", 1, "keyup", "ctrl")
        self.open_console()
        self.enter("print('chose', selected.name)")
        self.game.expect("chose\tcrate")
