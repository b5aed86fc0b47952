"""What the renderer guarantees for whole kinds of scene, and what it says when it cannot draw."""

import shutil

from assets_test import BLUE, GREEN, QUARTERS, RED, YELLOW, AssetTest, png
from harness import NO_DISPLAY, REPOSITORY, system_scene

BLACK = "#000000"
CAMERA = f'Camera {{ height = 10, background = "{BLACK}" }}'
EFFECT = "vec4 effect(vec4 color, vec2 uv) {{\n  {}\n}}\n"


def colors(shot):
    return {"#" + color.hex() for color in {shot.rgb[i : i + 3] for i in range(0, len(shot.rgb), 3)}}


class Sprites(AssetTest):
    def test_a_turned_sprite_of_any_size_is_drawn(self):
        self.write("a.png", QUARTERS)
        for size in (4, 400, 1e6):
            sprite = f'SpriteRenderer {{ image = "a.png", size = {{ {size}, {size} }}, pixelated = true }}'
            shot = self.shoot(f"return Scene {{ {CAMERA}, GameObject {{ rotation = math.pi / 4, {sprite} }} }}")
            around = [shot.at(540, 360), shot.at(640, 260), shot.at(640, 460), shot.at(740, 360)]
            self.assertEqual(around, [RED, GREEN, BLUE, YELLOW], size)

    def test_every_quarter_turn_of_every_flip(self):
        self.write("a.png", QUARTERS)
        shot = self.shoot(f"""local sprites = {{}}
          for turns = 0, 3 do for flips = 0, 3 do
            sprites[#sprites + 1] = GameObject {{ position = {{ 2 * turns, -flips }}, rotation = turns * math.pi / 2,
              SpriteRenderer {{ image = "a.png", pixelated = true, flipX = flips & 1 > 0, flipY = flips & 2 > 0 }} }}
          end end
          return Scene {{ {CAMERA}, sprites }}""")
        for flips in range(4):
            rows = [row[:: -1 if flips & 1 else 1] for row in [[RED, GREEN], [BLUE, YELLOW]][:: -1 if flips & 2 else 1]]
            for turns in range(4):
                x, y = 640 + 144 * turns, 360 + 72 * flips
                self.assertEqual([[shot.at(x + dx, y + dy) for dx in (-18, 18)] for dy in (-18, 18)], rows)
                rows = [list(column) for column in zip(*rows)][::-1]

    def test_smoothed_tiles_take_no_colour_from_their_neighbours_at_any_zoom(self):
        edge, middle = ["ff0000" * 48] * 16, ["ff0000" * 16 + "00ff00" * 16 + "ff0000" * 16] * 16
        self.write("a.png", png(48, edge + middle + edge))
        for height in (0.7, 5.3, 41.3, 110):
            shot = self.shoot(f"""local rows = {{}}
              for i = 1, 200 do rows[i] = ("#"):rep(200) end
              return Scene {{
                Window {{ size = {{ 320, 180 }} }},
                Camera {{ position = {{ 0.3137, 0.1771 }}, height = {height}, background = "{BLUE}" }},
                GameObject {{ position = {{ -100, -100 }}, Tilemap {{ rows = rows, image = "a.png", grid = {{ 3, 3 }},
                  pixelated = false, legend = {{ ["#"] = {{ frame = 5 }} }} }} }} }}""")
            self.assertEqual(colors(shot), {GREEN}, height)

    def test_pixelated_edges_are_hard_at_any_position_and_angle(self):
        self.write("a.png", png(2, ["ff0000 00ff00"]))
        shot = self.shoot(f"""local sprites = {{}}
          for i = 1, 40 do
            sprites[i] = GameObject {{ position = {{ 16 * math.random() - 8, 8 * math.random() - 4 }},
              rotation = i % 2 * i, SpriteRenderer {{ image = "a.png", grid = {{ 2, 1 }}, pixelated = true }} }}
          end
          return Scene {{ {CAMERA}, sprites }}""")
        self.assertEqual(colors(shot), {RED, BLACK})


class Text(AssetTest):
    def test_right_to_left_words_are_laid_out_from_the_right(self):
        def drawn(*pieces):
            return self.shoot(
                system_scene(
                    f"""function S:drawUI(g)
              local x, style = 100, {{ size = 2048 / 16, align = "left" }}
              for _, piece in ipairs {{ "{'", "'.join(pieces)}" }} do
                g:text(piece, x, 300, style)
                x = x + g:measure(piece, style)
              end
            end""",
                    CAMERA,
                )
            ).rgb

        alef, bet, gimel = "\u05d0", "\u05d1", "\u05d2"
        self.assertTrue(drawn(f"H{alef}{bet}12{gimel}H") == drawn("H", gimel, "12", bet, alef, "H"))


class Culling(AssetTest):
    def test_leaving_out_what_is_off_screen_changes_no_pixel(self):
        for name in ("random_level.lua", "sheet.png"):
            shutil.copy(REPOSITORY / "tests/pictures/random" / name, self.folder)
        for seed in range(6):
            shots = []
            for overview in ("false", "true"):
                flags = f"--set=seed={seed}", f"--set=overview={overview}", "--ticks=40", "--screenshot=shot.png"
                self.call("run", "random_level.lua", "--headless", *flags)
                shots.append(self.picture("shot.png"))
            above_overview = 3 * shots[0].width * (shots[0].height - 3)
            self.assertGreater(len(colors(shots[0])), 50)
            self.assertTrue(shots[0].rgb[:above_overview] == shots[1].rgb[:above_overview], f"seed {seed}")


class ExtremeValues(AssetTest):
    def test_no_drawing_crashes_the_renderer(self):
        shutil.copytree(REPOSITORY / "tests/pictures/random", self.folder, dirs_exist_ok=True)
        for seed in range(8):
            flags = f"--set=seed={seed}", "--ticks=3", "--screenshot=shot.png"
            done = self.call("run", "extreme_drawing.lua", "--headless", *flags)
            self.assertGreater(int(done.stdout.split()[-1]), 100, "calls that were accepted")


class ShaderMistakes(AssetTest):
    def error_of(self, shader):
        self.write("a.glsl", shader)
        source = 'return Scene { Camera { effects = { Shader "a.glsl" } } }'
        return self.headless(source, "--ticks=1", "--screenshot=shot.png", status=1).stderr

    def test_a_mistake_names_its_file_and_line_however_the_file_was_saved(self):
        text = "// é\n\n" + EFFECT.format("return colour;")
        for saved in (text, "\ufeff" + text.replace("\n", "\r\n")):
            self.assertRegex(self.error_of(saved), r"^a\.glsl:4: .*colour")

    def test_a_shader_without_the_function_is_told_what_to_define(self):
        for text in ("void main() {}", "// nothing yet", "vec4 effect(vec2 uv) { return vec4(1.0); }"):
            self.assertIn("must define vec4 effect(vec4 color, vec2 uv)", self.error_of(text))


class WithoutOpenGL(AssetTest):
    env = NO_DISPLAY | {"SDL_VIDEO_EGL_DRIVER": "/nonexistent", "SDL_VIDEO_GL_DRIVER": "/nonexistent"}

    def test_only_a_screenshot_needs_it(self):
        self.write("a.glsl", "uniform float amount;\n" + EFFECT.format("return color * amount;"))
        source = system_scene(
            'function S:drawUI(g) print(g:measure("H", { size = 2048 }), Camera.effects[1].amount) end',
            'Camera { effects = { Shader("a.glsl", { amount = 2 }) } }',
        )
        self.assertEqual(self.headless(source, "--ticks=1").stdout, "1540.0\t2.0\n")
        done = self.headless(source, "--ticks=1", "--screenshot=shot.png", status=2)
        self.assertRegex(done.stderr, "needs OpenGL 3.3.*apt install .*libgl1-mesa-dri")
