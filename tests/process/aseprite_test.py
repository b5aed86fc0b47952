"""Sheets from Aseprite: where their frames are drawn, what is wrong with a file, and saving one."""

import json
import subprocess

from assets_test import BLUE, CAMERA, GREEN, RED, YELLOW, AssetTest, plain, png
from harness import system_scene

CLEAR = "00000000"
# Two frames of 4 by 4 pixels. The first has red and green at the left of its second row, the other blue in a corner.
WHOLE = png(8, [CLEAR * 8, "ff0000ff 00ff00ff" + CLEAR * 6, CLEAR * 8, CLEAR * 7 + "0000ffff"], 6)
PACKED = png(2, ["ffff00 0000ff", "ff0000 00ff00"])
# The red and green pixels, with an inner padding of one.
PADDED = png(4, [CLEAR * 4, CLEAR + "ff0000ff 00ff00ff" + CLEAR, CLEAR * 4], 6)


def frame(rectangle, trimmed_to=None, **others):
    source = dict(zip("xywh", trimmed_to or (0, 0, 4, 4)))
    entry = {"frame": dict(zip("xywh", rectangle)), "rotated": False, "trimmed": bool(trimmed_to)}
    return entry | {"spriteSourceSize": source, "sourceSize": {"w": 4, "h": 4}, "duration": 100} | others


def tag(name, first, last, **others):
    return {"name": name, "from": first, "to": last, "direction": "forward"} | others


TRIMMED = [frame((0, 1, 2, 1), (0, 1, 2, 1)), frame((1, 0, 1, 1), (3, 3, 1, 1))]


def sheet(frames=TRIMMED, image="packed.png", **meta):
    return json.dumps({"frames": frames, "meta": ({"image": image} if image else {}) | meta}, indent=1)


def sprite_scene(keys="", image="hero.json"):
    return f'return Scene {{ {CAMERA}, GameObject {{ SpriteRenderer {{ image = "{image}", {keys} }} }} }}'


class SheetTest(AssetTest):
    def setUp(self):
        super().setUp()
        self.write("packed.png", PACKED)
        self.write("hero.json", sheet())


class Drawing(SheetTest):
    def test_trimming_and_packing_move_nothing(self):
        self.write("whole.png", WHOLE)
        source = """local S = System {}
          local styles = { {}, { flipX = true }, { flipY = true }, { flipX = true, flipY = true, frame = 2 } }
          local sprites = {}
          for i, style in ipairs(styles) do
            style.pixelated, style.grid = true, { 2, 1 }
            local keys = { image = "%s", size = { 2, 1 }, offset = { 0.5, 0 } }
            for key, value in pairs(style) do keys[key] = value end
            style.rotation = i // 4 * math.pi / 2
            sprites[i] = GameObject { position = { 4 * i - 10, 3 }, rotation = style.rotation, SpriteRenderer(keys) }
          end
          function S:draw(g) for i, style in ipairs(styles) do g:image("%s", 4 * i - 10, 0, 2, 1, style) end end
          function S:drawUI(g) for i, style in ipairs(styles) do g:image("%s", 200 * i, 600, 80, 40, style) end end
          return Scene { %s, S {}, sprites }"""
        whole, packed = (self.shoot(source % (*[name] * 3, CAMERA)) for name in ("whole.png", "hero.json"))
        self.assertEqual([whole.at(170, 595), whole.at(190, 595), whole.at(430, 595)], [RED, GREEN, RED])
        self.assertIsNotNone(whole.where(BLUE))
        self.assertTrue(whole.rgb == packed.rgb)

    def test_a_hash_is_in_the_files_order_unless_its_keys_are_numbered(self):
        for frames in {"b 1.ase": TRIMMED[1], "a 0.ase": TRIMMED[0]}, {"a 10.ase": TRIMMED[0], "a 9.ase": TRIMMED[1]}:
            self.write("hero.json", sheet(frames))
            self.assert_box(self.shoot(sprite_scene("pixelated = true")).where(BLUE), (658, 378, 676, 396), 0)

    def test_inner_padding_is_left_out(self):
        self.write("padded.png", PADDED)
        self.write("hero.json", sheet([frame((0, 0, 4, 3), (0, 1, 2, 1))], "padded.png"))
        self.assert_box(self.shoot(sprite_scene("pixelated = true")).where(RED), (604, 342, 622, 360), 0)

    def test_an_empty_frame_draws_nothing(self):
        self.write("hero.json", sheet([frame((0, 0, 0, 0), (0, 0, 0, 0))]))
        self.assertFalse(any(self.shoot(sprite_scene()).rgb))

    def test_a_collider_lies_where_the_trimmed_frame_is_drawn(self):
        self.write("hero.json", sheet(frameTags=[tag("corner", 1, 1)]))
        script = """function S:start()
          local object = Scene.spawn(GameObject {
            SpriteRenderer { image = "hero.json", size = { 4, 4 } }, SpriteCollider2D { tolerance = 0 } })
          local sprite = object:getComponent(SpriteRenderer)
          for _, edit in ipairs { { "flipX", false }, { "flipX", true }, { "animation", "corner" } } do
            sprite[edit[1]] = edit[2]
            local sum, points = vec2(0, 0), object:getComponent(SpriteCollider2D).points
            for _, point in ipairs(points) do sum = sum + point / #points end
            print(#points, sum.x, sum.y)
          end end"""
        lines = self.headless(system_scene(script), "--ticks", "1").stdout.splitlines()
        self.assertEqual(lines, ["4\t-1.0\t0.5", "4\t1.0\t0.5", "4\t-1.5\t-1.5"])


class Files(SheetTest):
    def error_of(self, content):
        self.write("hero.json", content)
        return self.headless(sprite_scene(), "--ticks", "1", status=1).stderr.splitlines()[0]

    def test_the_image_is_found_from_the_sheet(self):
        self.write("art/hero.png", PACKED)
        for name in (
            "../packed.png",
            "..\\packed.png",
            "C:\\Users\\me\\hero.png",
            "/home/me/hero.png",
            "art/hero.png",
            None,
        ):
            self.write("art/hero.json", sheet(image=name))
            self.assertEqual(self.headless(sprite_scene(image="art/hero.json"), "--ticks", "1").stderr, "", name)

    def test_a_mistake_is_named_with_its_place(self):
        good = TRIMMED[0]
        for content, cause in (
            ('{ "frames": [\n  { "frame": ', "line 2, column 14: the file is cut off"),
            (sheet() + "\n}", f"line {sheet().count(chr(10)) + 2}, column 1"),
            ("[" * 100000, "nested more than 1000 deep"),
            ('{ "layers": [] }', 'no list of "frames"'),
            (sheet([]), "it has 0 frames"),
            (json.dumps({"frames": [0] * 65536}), "must have from 1 to 65535"),
            (sheet(frameTags=[0] * 4097), "more than 4096 tags"),
            (sheet([good, {"filename": "b"}]), "frame 2 ('b'): frame.x is missing"),
            (sheet({"a": good | {"duration": "9"}}), "frame 1 ('a'): duration must be a whole number from 1 to 65535"),
            (sheet([frame((8000, 0, 200, 1))]), "frame 1: it reaches past 8192 pixels"),
            (sheet(frameTags=[tag("a", 1, 0)]), "tag 1 ('a'): to must be a whole number from 1"),
            (sheet(frameTags=[tag("a", 0, 1, direction="up")]), "tag 1 ('a'): direction must be forward"),
            (sheet(frameTags=[tag("a", 0, 1, repeat="often")]), "tag 1 ('a'): repeat must be a whole number"),
            (sheet(image="gone.png"), "cannot load its image 'gone.png': No such file"),
            (sheet(image="hero.json"), "cannot load its image 'hero.json': it is damaged"),
            (sheet(image="../packed.png"), "cannot load its image '../packed.png': it is outside the project"),
        ):
            message = self.error_of(content)
            self.assertIn("main.lua:1: SpriteRenderer.image: cannot load the sprite sheet 'hero.json': ", message)
            self.assertIn(cause, message)

    def test_aseprites_own_file_is_explained(self):
        self.write("hero.aseprite", b"\x08\0\0\0\xe0\xa5\0\0")
        done = self.headless(sprite_scene(image="hero.aseprite"), "--ticks", "1", status=1)
        self.assertIn("export it as a sprite sheet", done.stderr)

    def test_what_is_not_supported_gets_one_warning(self):
        source = system_scene(
            'function S:draw(g) g:image("hero.json", 0, 0, 1, 1)\ng:image("hero.json", 0, 0, 2, 2) end'
        )
        for content, warning in (
            (sheet(slices=[{"name": "a"}]), "slices are not supported"),
            (sheet(frameTags=[tag("a", 0, 1, data="b")]), "user data is not supported"),
            (sheet([TRIMMED[0] | {"rotated": True}]), "rotated frames are not supported"),
            (sheet(frameTags=[tag("long", 0, 2)]), "the tag 'long' has frames that are not in the sheet"),
            (sheet([frame((0, 0, 4, 4))]), "its frames need an image of 4 by 4 pixels, but 'packed.png' is 2 by 2"),
        ):
            self.write("hero.json", content)
            self.assertRegex(self.headless(source, "--ticks", "3").stderr, rf"\Ahero\.json: warning: {warning}.*\n\Z")


WATCHED = f"""local Gauge = Component {{}}
function Gauge:lateUpdate()
  local sprite = self:getComponent(SpriteRenderer)
  if sprite.frame ~= self.frame then print("frame " .. sprite.frame) end
  self.frame = sprite.frame
end
return Scene {{ {CAMERA}, GameObject {{ Gauge {{}},
  SpriteRenderer {{ image = "hero.json", animation = "idle", pixelated = true }} }} }}
"""


class Saving(SheetTest):
    def setUp(self):
        super().setUp()
        self.write("hero.json", sheet(frameTags=[tag("idle", 0, 0), tag("other", 1, 1)]))
        self.write("main.lua", WATCHED)

    def watch(self, *flags):
        self.game = self.start("run", "main.lua", "--headless", "--watch", *flags, stdin=subprocess.PIPE)
        self.game.expect("frame 1")

    def quit(self):
        self.game.send("Scene.quit()\n")
        self.assertEqual(self.game.finish(), 0)

    def test_either_file_and_the_scripts_tag_reach_the_game_and_its_replay(self):
        self.watch("--screenshot", "shot.png", "--record", "run.rec")
        self.write("main.lua", WATCHED.replace('"idle"', '"other"'))
        self.game.expect("frame 2")
        self.write("hero.json", sheet(TRIMMED[:1] * 2 + TRIMMED[1:], frameTags=[tag("other", 2, 2)]))
        self.game.expect("frame 3")
        self.write("packed.png", plain(YELLOW, 2))
        self.game.expect("reloaded packed.png")
        self.quit()
        self.assert_box(self.picture("shot.png").where(YELLOW), (658, 378, 676, 396), 0)
        for name in "hero.json", "packed.png":
            (self.folder / name).unlink()
        done = self.call("replay", "run.rec", "--headless", "--screenshot", "again.png")
        self.assertEqual(done.stdout.splitlines(), ["frame 1", "frame 2", "frame 3"])
        self.assert_box(self.picture("again.png").where(YELLOW), (658, 378, 676, 396), 0)

    def test_a_bad_save_keeps_the_old_sheet_until_its_image_arrives(self):
        self.watch()
        self.write("hero.json", sheet()[:50])
        self.assertRegex(self.game.expect("hero.json"), r"^hero\.json: .*line \d+.*the old one is kept")
        self.write("hero.json", sheet(image="new.png", frameTags=[tag("idle", 1, 1)]))
        self.assertRegex(self.game.expect("hero.json"), r"'new\.png': No such file.*the old one is kept")
        self.write("new.png", PACKED)
        self.game.expect("frame 2")

    def test_a_sheet_may_lose_the_frames_and_tag_that_are_playing(self):
        self.watch("--screenshot", "shot.png")
        self.write("main.lua", WATCHED.replace('"idle"', '"other"'))
        self.game.expect("frame 2")
        self.write("hero.json", sheet(TRIMMED[:1]))
        self.game.expect("frame 1")
        self.quit()
        self.assertIsNotNone(self.picture("shot.png").where(RED))

    def test_a_trace_shows_the_tags_name(self):
        self.write("main.lua", WATCHED.replace("GameObject { Gauge {},", 'GameObject { name = "hero",'))
        flags = "--ticks", "1", "--trace", "out.csv", "--trace-property", "hero/SpriteRenderer.animation"
        self.call("run", "main.lua", "--headless", *flags)
        self.assertIn("idle", (self.folder / "out.csv").read_text())
