"""Images and fonts: how they are drawn, and what saving them does to a running game."""

import signal
import struct
import subprocess
import unittest
import zlib
from pathlib import Path

from harness import ProjectTest, system_scene

# 72 pixels to the metre, with the origin at (640, 360).
CAMERA = 'Camera { height = 10, background = "#000000" }'
RED, GREEN, BLUE, YELLOW = "#ff0000", "#00ff00", "#0000ff", "#ffff00"
GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
MONOSPACED = next(Path("/usr/share/fonts").rglob("DejaVuSansMono.ttf"), None)


def png(width, rows, kind=RGB, depth=8, **extra):
    """`rows` and the `extra` chunks are in hexadecimal."""
    chunks = {
        "IHDR": struct.pack(">IIBBBBB", width, len(rows), depth, kind, 0, 0, 0),
        **{name: bytes.fromhex(data) for name, data in extra.items()},
        "IDAT": zlib.compress(b"".join(bytes.fromhex("00" + row) for row in rows)),
        "IEND": b"",
    }
    tagged = [name.encode() + data for name, data in chunks.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in tagged
    )


def plain(color, width=1):
    return png(width, [color[1:] * width])


QUARTERS = png(2, ["ff0000 00ff00", "0000ff ffff00"])


class AssetTest(ProjectTest):
    def shoot(self, source, ticks=1):
        self.headless(source, "--ticks", str(ticks), "--screenshot", "shot.png")
        return self.picture("shot.png")


class Drawing(AssetTest):
    def setUp(self):
        super().setUp()
        self.write("a.png", QUARTERS)

    def sprites(self, *objects, ticks=1):
        """Each is the keys of an object and those of its sprite."""
        listed = "".join(
            f'GameObject {{ SpriteRenderer {{ image = "a.png", pixelated = true, {sprite} }}, {keys} }},'
            for keys, sprite in objects
        )
        return self.shoot(f"return Scene {{ {CAMERA}, {listed} }}", ticks)

    def quarters(self, shot, x, y=360):
        return [shot.at(x + dx, y + dy) for dy in (-18, 18) for dx in (-18, 18)]

    def test_a_sprite_is_upright_and_follows_its_object(self):
        shot = self.sprites(
            ("position = { -6, 0 }", ""),
            ("position = { -4, 0 }", "flipX = true"),
            ("position = { -2, 0 }", "flipY = true"),
            ("rotation = math.pi / 2", ""),
            ("position = { 2, 0 }, scale = { -1, 1 }", "offset = { -2, 0 }"),
        )
        self.assertEqual(self.quarters(shot, 208), [RED, GREEN, BLUE, YELLOW])
        self.assertEqual(self.quarters(shot, 352), [GREEN, RED, YELLOW, BLUE])
        self.assertEqual(self.quarters(shot, 496), [BLUE, YELLOW, RED, GREEN])
        self.assertEqual(self.quarters(shot, 640), [GREEN, YELLOW, RED, BLUE])
        self.assertEqual(self.quarters(shot, 928), [GREEN, RED, YELLOW, BLUE])

    def test_pixels_are_sharp_even_far_beyond_the_screen(self):
        shot = self.sprites(("position = { 1, 1 }", "size = { 500, 500 }"))
        self.assert_box(shot.where(RED), (0, 0, 712, 288))
        self.assert_box(shot.where(YELLOW), (712, 288, 1280, 720))

    def test_a_frame_shows_nothing_of_its_neighbours(self):
        shot = self.sprites(("rotation = 0.4", "grid = { 2, 2 }, animation = { 1, 4 }, fps = 60"), ticks=3)
        self.assertEqual(shot.at(640, 360), BLUE)
        self.assertEqual({shot.at(x, y)[:5] for x in range(580, 700) for y in range(300, 420)}, {"#0000"})

    def test_smoothing_takes_colour_from_neither_the_next_frame_nor_clear_pixels(self):
        self.write("a.png", png(4, ["ff0000ff 00000000 0000ffff 0000ffff"], RGBA))
        shot = self.shoot(
            system_scene(
                'function S:drawUI(g) g:image("a.png", 100, 50, 200, 100, { grid = { 2, 1 } }) end',
                'Camera { background = "#ff0000" }',
            )
        )
        colors = [bytes.fromhex(shot.at(x, 50)[1:]) for x in range(200)]
        self.assertEqual({blue for _, _, blue in colors}, {0})
        self.assertGreater(min(red for red, _, _ in colors), 250)

    def test_crop_picks_the_part_that_the_grid_divides(self):
        shot = self.sprites(
            ("position = { -2, 0 }", "crop = { min = { 1, 0 }, max = { 2, 2 } }, grid = { 1, 2 }, frame = 2"),
            ("", "crop = { min = { 0, 1 }, max = { 50, 50 } }"),
        )
        self.assertEqual([self.quarters(shot, 496), self.quarters(shot, 640)], [[YELLOW] * 4, [BLUE, YELLOW] * 2])
        self.assert_box(shot.where(BLUE), (568, 324, 640, 396))

    def test_order_and_tint(self):
        shot = self.sprites(
            ("", 'grid = { 2, 2 }, frame = 4, order = 1, color = "#00ffff"'), ("", "grid = { 2, 2 }, size = { 2, 2 }")
        )
        self.assert_box(shot.where(GREEN), (604, 324, 676, 396))
        self.assert_box(shot.where(RED), (568, 288, 712, 432))

    def test_g_image_is_upright_in_the_world_and_on_the_screen(self):
        shot = self.shoot(
            system_scene(
                """
          function S:draw(g) g:image("a.png", 0, 0, 1, 1, { pixelated = true }) end
          function S:drawUI(g) g:image("a.png", 100, 100, 72, 72, { pixelated = true })
            g:image("a.png", 300, 100, 72, 72, { grid = { 2, 2 }, frame = 2, pixelated = true }) end""",
                CAMERA,
            )
        )
        self.assertEqual(self.quarters(shot, 640), [RED, GREEN, BLUE, YELLOW])
        self.assertEqual(self.quarters(shot, 100, 100), [RED, GREEN, BLUE, YELLOW])
        self.assertEqual(self.quarters(shot, 300, 100), [GREEN] * 4)

    def test_every_kind_of_png(self):
        kinds = [  # two pixels, and how they look over blue
            (png(2, ["0001"], INDEXED, PLTE="ff0000 00ff00", tRNS="ff00"), [RED, BLUE]),
            (png(2, ["40"], INDEXED, 1, PLTE="ff0000 00ff00"), [RED, GREEN]),
            (png(2, ["40ff"], GREY), ["#404040", "#ffffff"]),
            (png(2, ["40"], GREY, 1), ["#000000", "#ffffff"]),
            (png(2, ["4040 ffff"], GREY, 16), ["#404040", "#ffffff"]),
            (png(2, ["40ff"], GREY, tRNS="00ff"), ["#404040", BLUE]),
            (png(2, ["40ff ff00"], GREY_ALPHA), ["#404040", BLUE]),
            (png(2, ["ff0000 00ff00"], tRNS="0000 00ff 0000"), [RED, BLUE]),
            (png(2, ["ff0000ff ff000080"], RGBA), [RED, "#80007f"]),
            (png(2, ["1f"], GREY, 4), ["#111111", "#ffffff"]),
            (png(2, ["10"], INDEXED, 2, PLTE="ff0000 00ff00", tRNS="80"), ["#80007f", GREEN]),
            (png(2, ["4040 ffff"], GREY, 16, tRNS="ffff"), ["#404040", BLUE]),
            (png(2, ["4040ffff ffff0000"], GREY_ALPHA, 16), ["#404040", BLUE]),
            (png(2, ["ffff00000000 404040404040"], RGB, 16), [RED, "#404040"]),
            (png(2, ["ffff00000000 404040404040"], RGB, 16, tRNS="4040 4040 4040"), [RED, BLUE]),
            (png(2, ["ffff00000000ffff ffff000000008080"], RGBA, 16), [RED, "#80007f"]),
        ]
        for i, (data, _) in enumerate(kinds):
            self.write(f"{i}.png", data)
        shot = self.shoot(
            system_scene(
                f"""function S:drawUI(g) for i = 0, {len(kinds) - 1} do
          g:image(i .. ".png", 100, 20 + 40 * i, 200, 40, {{ pixelated = true }}) end end""",
                f'Camera {{ background = "{BLUE}" }}',
            )
        )
        self.assertEqual(
            [[shot.at(x, 20 + 40 * i) for x in (50, 150)] for i in range(len(kinds))], [colors for _, colors in kinds]
        )

    @unittest.skipUnless(MONOSPACED, "DejaVu Sans Mono is not installed")
    def test_text_in_another_font(self):
        self.write("mono.ttf", MONOSPACED.read_bytes())
        shot = self.shoot(
            system_scene(
                f"""function S:drawUI(g)
          g:text("iiiii", 640, 100, {{ size = 60, color = "{RED}", font = "mono.ttf" }})
          g:text("iiiii", 640, 200, {{ size = 60, color = "{GREEN}" }}) end""",
                CAMERA,
            )
        )
        mono, usual = (box[2] - box[0] for box in (shot.where(RED), shot.where(GREEN)))
        self.assertGreater(mono, 2 * usual)


MAIN = f"""local Gauge = Component {{}}
function Gauge:lateUpdate() print("width " .. self:getComponent(SpriteRenderer).size.x) end
function Gauge:onReload() print("onReload") end
return Scene {{ {CAMERA}, GameObject {{ Gauge {{}}, SpriteRenderer {{ image = "a.png" }} }} }}
"""


class Saving(AssetTest):
    def watch(self, *flags):
        self.write("main.lua", MAIN)
        self.game = self.start("main.lua", "--headless", "--watch", *flags)

    def play(self, *flags):
        self.write("a.png", plain(RED))
        self.watch(*flags)
        self.game.expect("width 1.0")

    def test_a_missing_or_damaged_image_is_an_error_at_its_line(self):
        for data, reason in (
            (None, "No such file"),
            (b"", "empty"),
            (QUARTERS[:45], "damaged"),
            (plain(RED, 8193), "8192"),
        ):
            if data is not None:
                self.write("a.png", data)
            self.assertRegex(self.headless(MAIN, status=1).stderr, rf"(?m)^main\.lua:4: .*'a\.png'.*{reason}")

    def test_a_file_that_was_cut_short_is_damaged(self):
        for kind in "png", "jpg", "bmp":
            data = subprocess.run(
                ["convert", "-size", "64x64", "plasma:", f"{kind}:-"], check=True, capture_output=True
            ).stdout
            self.write("a.png", data)
            self.headless(MAIN, "--ticks", "1")
            self.write("a.png", data[: -len(data) // 4])
            self.assertIn("damaged", self.headless(MAIN, "--ticks", "1", status=1).stderr, kind)

    @unittest.skipUnless(MONOSPACED, "DejaVu Sans Mono is not installed")
    def test_a_damaged_font_keeps_the_old_one(self):
        self.write("a.ttf", MONOSPACED.read_bytes())
        self.write(
            "main.lua", system_scene('function S:drawUI(g) g:text("a", 0, 0, { font = "a.ttf" }) print "on" end')
        )
        self.game = self.start("main.lua", "--headless", "--watch")
        self.game.expect("on")
        self.write("a.ttf", MONOSPACED.read_bytes()[:100000])
        self.assertRegex(self.game.expect("a.ttf"), "damaged.*the old one is kept")
        self.game.expect("on")

    def test_a_save_changes_the_picture_and_runs_no_script(self):
        self.play("--screenshot", "shot.png")
        self.write("a.png", plain(GREEN, 2))
        self.game.expect("reloaded a.png")
        self.game.expect("width 2.0")
        self.game.process.send_signal(signal.SIGINT)
        self.game.finish()
        self.assert_box(self.picture("shot.png").where(GREEN), (568, 324, 712, 396))
        self.assertNotIn("onReload", self.game.seen)

    def test_a_damaged_save_keeps_the_old_image_and_is_reported_once(self):
        self.play()
        self.write("a.png", plain(GREEN, 2)[:45])
        self.assertRegex(self.game.expect("a.png"), r"^a\.png: .*damaged.*the old one is kept")
        self.game.expect("width 1.0")
        self.write("main.lua", MAIN + "-- edited\n")
        self.game.expect("reloaded main.lua")
        self.write("a.png", plain(RED))
        self.game.expect("reloaded a.png")
        self.assertEqual(sum("damaged" in line for line in self.game.seen), 1)

    def test_the_game_starts_when_a_missing_image_arrives(self):
        self.watch()
        self.game.expect("'a.png'")
        self.write("a.png", plain(RED, 3))
        self.game.expect("width 3.0")

    def test_a_script_that_waited_for_an_image_is_applied_with_it(self):
        self.play()
        self.write("main.lua", MAIN.replace("a.png", "b.png"))
        self.game.expect("'b.png'")
        self.write("b.png", plain(RED, 3))
        self.game.expect("reloaded main.lua, b.png")
        self.game.expect("width 3.0")
