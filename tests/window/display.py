"""A real window on a private X server, with real key presses."""

import contextlib
import subprocess

from harness import NO_DISPLAY, PATIENCE, Picture, ProjectTest, wait_until
from xvfb import private_display

ALARM = "#ff6b66"  # of the error panel


class WindowTest(ProjectTest):
    @classmethod
    def setUpClass(cls):
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        cls.env = NO_DISPLAY | {"DISPLAY": stack.enter_context(private_display()), "SDL_VIDEODRIVER": "x11"}

    def xdotool(self, *arguments, check=True):
        return subprocess.run(
            ["xdotool", *map(str, arguments)],
            env=self.env,
            check=check,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        ).stdout

    def open(self, *flags, command="run", path="."):
        """Starts the project, and waits until its window shows a picture and has the keyboard."""
        wait_until(lambda: not self._find_window(), "the last test's window to go")
        self.game = self.start(command, path, *flags)
        wait_until(lambda: self._find_window() and any(self.screen().rgb), "a picture")
        self.window = self._find_window()
        self.xdotool("windowfocus", "--sync", self.window)

    def _find_window(self):
        return self.xdotool("search", "--onlyvisible", "--name", ".", check=False).strip()

    def screen(self):
        return Picture("import", "-silent", "-window", "root", env=self.env)

    def wait_for_pixel(self, x, y, color):
        wait_until(lambda: self.screen().at(x, y) == color, f"{color} at ({x}, {y})")
