"""The window's picture, its settings, and shaders that are saved while it is open."""

import shutil

from display import ALARM, WindowTest
from harness import REPOSITORY, system_scene, wait_until

TINT = "vec4 effect(vec4 color, vec2 uv) {{\n  return {};\n}}\n"


class Drawing(WindowTest):
    def test_the_window_shows_exactly_what_a_screenshot_does(self):
        shutil.copytree(REPOSITORY / "tests/pictures", self.folder, dirs_exist_ok=True)
        self.write("stage.lua", (self.folder / "stage.lua").read_text().replace("480, 270", "1280, 720"))
        for name in ("shapes.lua", "lights.lua", "views.lua"):
            with self.subTest(name):
                self.call("run", name, "--headless", "--ticks=5", "--screenshot=shot.png")
                expected = self.picture("shot.png").rgb
                self.open(path=name)
                try:
                    wait_until(lambda expected=expected: self.screen().rgb == expected, "the same pixels")
                finally:
                    self.game.stop()

    def test_a_saved_shader_takes_effect_and_a_mistake_keeps_the_old_one(self):
        self.write("tint.glsl", TINT.format("vec4(0.0, 0.0, 1.0, 1.0)"))
        self.write("main.lua", 'return Scene { Camera { effects = { Shader "tint.glsl" } } }')
        self.open()
        self.wait_for_pixel(5, 400, "#0000ff")

        self.write("tint.glsl", TINT.format("vec4(0.0, 1.0, 0.0, 1.0)"))
        self.wait_for_pixel(5, 400, "#00ff00")

        self.write("tint.glsl", TINT.format("colour"))
        self.assertRegex(self.game.expect("tint.glsl:2:"), "colour.*the old shader is kept")
        wait_until(lambda: self.screen().where(ALARM), "the error panel")
        self.assertEqual(self.screen().at(5, 400), "#00ff00")

        self.write("tint.glsl", TINT.format("vec4(1.0, 0.0, 1.0, 1.0)"))
        self.wait_for_pixel(5, 400, "#ff00ff")
        self.assertIsNone(self.screen().where(ALARM))


class Settings(WindowTest):
    def test_the_title_and_the_size_are_live_and_the_pointer_allows_for_the_bars(self):
        callback = """function S:fixedUpdate()
          if Input.pressed "t" then Window.title, Window.size = "Ünï $(x)", { 800, 360 } end
          if Input.pressed "m" then print(("pointer %.0f %.0f"):format(Input.pointer:unpack())) end
        end"""
        listed = 'Window { title = "First", size = { 400, 400 }, aspect = 1 }, Camera { background = "#204080" }'
        self.write("main.lua", system_scene(callback, listed))
        self.open()
        self.assertEqual(self.xdotool("getwindowname", self.window), "First\n")
        self.assert_box(self.screen().where("#204080"), (440, 160, 840, 560))

        self.xdotool("key", "t")
        wait_until(lambda: "800x360" in self.xdotool("getwindowgeometry", self.window), "the new size")
        self.assertEqual(self.xdotool("getwindowname", self.window), "Ünï $(x)\n")
        self.xdotool("windowmove", self.window, 0, 0)
        wait_until(lambda: self.screen().where("#204080") == (220, 0, 580, 360), "the bars")
        self.xdotool("mousemove", 270, 100, "key", "m")
        self.assertEqual(self.game.expect("pointer"), "pointer 100 200")
