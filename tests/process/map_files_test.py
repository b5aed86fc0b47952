"""Maps as files: saving them, mistakes in them, their limits, and what only a picture shows."""

import base64
import json
import os
import random
import re
import shutil
import subprocess
import zlib

from harness import REPOSITORY, ProjectTest

MUTANTS = int(os.environ.get("PERIGEE_MAP_MUTANTS", "600"))
BLACK, RED, BLUE, LIME, YELLOW = "#000000", "#ff0000", "#0000ff", "#00ff00", "#ffff00"


def tmx(content, size=1):
    return f'<map width="{size}" height="{size}" tilewidth="8" tileheight="8">\n{content}</map>'


class MapTest(ProjectTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(REPOSITORY / "tests/lua/fixtures/maps", self.folder, dirs_exist_ok=True)

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def load(self, name, status=0):
        source = f'return Scene {{ GameObject {{ Tilemap {{ map = "{name}" }} }} }}'
        return self.headless(source, "--ticks=1", "--hash", status=status)

    def refusal_of(self, name, content):
        self.write(name, content)
        return self.load(name, status=1).stderr


class Saving(MapTest):
    def watch(self, report, *flags):
        self.write(
            "main.lua",
            f"""local Probe = System {{}}
            function Probe:start() Scene.find("level/box").position = {{ 7, 7 }} end
            function Probe:onReload() print "onReload" end
            function Probe:lateUpdate() print({report}) end
            local function crate(position, spot)
              return GameObject {{ name = spot.name, tag = spot.properties.sound, position = position }}
            end
            local map = Tilemap {{ map = "level.tmx", prefabs = {{ crate = crate }} }}
            return Scene {{ GameObject {{ name = "level", map }}, Probe {{}} }}""",
        )
        return self.start("run", "main.lua", "--headless", "--watch", *flags)

    def test_the_map_a_tileset_and_a_template_change_the_game_and_its_recording_replays(self):
        box = 'Scene.find("level/box")'
        game = self.watch(f"#Physics2D.overlapPoint {{ 2.5, 0.5 }}, {box}.tag, {box}.position.x", "--record=run.rec")
        game.expect("0\tparts/knock.wav\t7")
        self.edit("level.tmx", "1,1,0,0", "1,1,1,0")
        game.expect("reloaded level.tmx")
        game.expect("1\tparts/knock.wav\t7")
        self.edit("parts/crate.tx", "knock", "thud")
        game.expect("1\tparts/thud.wav\t7")
        self.edit("parts/ground.tsx", 'name="hardness" type="int" value="3"', 'name="solid" type="bool" value="false"')
        game.expect("0\tparts/thud.wav\t7")
        game.process.terminate()
        game.finish()
        self.assertNotIn("onReload", game.seen)
        shutil.rmtree(self.folder / "parts")
        self.assertIn("0\tparts/thud.wav\t7", self.call("replay", "run.rec", "--headless").stdout)

    def test_a_prefab_that_is_a_plain_function_is_reloaded(self):
        game = self.watch('Scene.find("level/box").tag')
        game.expect("knock.wav")
        self.edit("main.lua", "spot.properties.sound", '"edited"')
        game.expect("edited")

    def test_a_renamed_layer_keeps_the_games_edits(self):
        self.edit("level.tmx", '<layer name="ground"', '<layer id="4" name="ground"')
        the_map = 'Scene.find("level"):getComponent(Tilemap)'
        game = self.watch(f'"tile", Time.tick == 1 and {the_map}:setTile(4, 1, 1) or {the_map}:getTile(4, 1)')
        game.expect("tile\t1")
        self.edit("level.tmx", 'id="4" name="ground"', 'id="4" name="floor"')
        game.expect("reloaded level.tmx")
        self.assertEqual(game.expect("tile"), "tile\t1")

    def test_a_bad_save_keeps_the_old_level_until_what_it_needs_arrives(self):
        game = self.watch('"solid", #Physics2D.overlapPoint { 2.5, 0.5 }')
        game.expect("solid\t0")
        whole = (self.folder / "level.tmx").read_text().replace("1,1,0,0", "1,1,1,0")
        self.write("level.tmx", whole[:900])
        self.assertRegex(game.expect("cut off"), r"level\.tmx:\d+: ")
        game.expect("solid\t0")
        self.write("level.tmx", whole.replace("</map>", '<imagelayer><image source="new.png"/></imagelayer></map>'))
        game.expect("'new.png'")
        game.expect("solid\t0")
        self.write("new.png", (self.folder / "sheet.png").read_bytes())
        game.expect("solid\t1")


class Mistakes(MapTest):
    def test_each_names_its_file_its_place_and_its_cause(self):
        layer = '<layer name="a"><data encoding="{}">{}</data></layer>'.format
        for name, content, message in [
            ("a.tmx", "", "'a.tmx': the file is empty"),
            ("a.tmx", tmx("<layer>"), "a.tmx:2: it is not valid XML: mismatched tag"),
            ("a.tmx", "<tileset/>", "a.tmx:1: expected <map>, but the file holds <tileset>"),
            ("a.tmx", '<map width="1"/>', "a.tmx:1: height is missing"),
            ("a.tmx", tmx('<layer opacity="0,5"/>'), "a.tmx:2: opacity must be a number, not '0,5'"),
            ("a.tmx", tmx(layer("csv", "0,0")), "a.tmx:2: layer 'a' has 2 tiles for 1 cells"),
            (
                "a.tmx",
                tmx(layer("csv", "0,0,x,0"), 2),
                "a.tmx:2: layer 'a' has something other than a tile's number at place 3",
            ),
            (
                "a.tmx",
                tmx(layer("csv", "0,0,7,0"), 2),
                "a.tmx:2: tile 7 is in none of the map's tilesets, and layer 'a' has it in column 1, row 2",
            ),
            ("a.tmx", tmx(layer("base64", "AAA!")), "a.tmx:2: layer 'a' has Base64 that is damaged"),
            ("a.tmx", tmx(layer("hex", "00")), "a.tmx:2: layer 'a' has the unknown encoding 'hex'"),
            (
                "a.tmx",
                tmx('<tileset firstgid="1" source="b.tsx"/>'),
                "a.tmx:2: cannot load the file 'b.tsx': No such file",
            ),
            ("a.tmx", tmx('<tileset firstgid="1" source="a.tmx"/>'), "a.tmx:1: expected <tileset>"),
            (
                "a.tmx",
                tmx('<properties><property name="n" type="int" value="x"/></properties>'),
                "a.tmx:2: property 'n' must be a number",
            ),
            ("a.tmj", '{"width": 1,\n "layers": [', "a.tmj:2: the file is cut off"),
            ("a.tmj", '{"width": 1,\n\n "layers" []}', "a.tmj:3: it is not valid JSON"),
            (
                "a.tmj",
                '{"layers": [{"type": "group", "visible": 1}]}',
                "a.tmj: layers[0].visible must be true or false, not 1",
            ),
            (
                "a.ldtk",
                '{"defs": {}, "levels": [{"identifier": "A", "pxWid": 8}]}',
                "a.ldtk: levels[0].pxHei is missing",
            ),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.refusal_of(name, content))

    def test_references_cannot_leave_the_project(self):
        outside = self.folder
        self.folder = outside / "game"
        self.write("main.lua", "")
        (self.folder / "link.tsx").symlink_to(outside / "parts/ground.tsx")
        for content in (
            '<tileset firstgid="1" source="../parts/ground.tsx"/>',
            '<tileset firstgid="1" source="link.tsx"/>',
            f'<imagelayer><image source="{outside}/sheet.png"/></imagelayer>',
            '<objectgroup><object template="../parts/crate.tx"/></objectgroup>',
        ):
            self.assertRegex(self.refusal_of("a.tmx", tmx(content)), r"a\.tmx:2: cannot load .*(outside|relative)")

    def test_limits(self):
        packed = base64.b64encode(zlib.compress(bytes(1 << 26))).decode()
        far_apart = "".join(f'<chunk x="{x}" y="{x}" width="1" height="1">0</chunk>' for x in (0, 100000))
        for name, content, message in [
            ("a.tmx", tmx("", 5000), "up to 16777216 cells"),
            ("a.tmx", tmx(f'<layer><data encoding="csv">{far_apart}</data></layer>'), "up to 16777216 cells"),
            (
                "a.tmx",
                tmx(f'<layer><data encoding="base64" compression="zlib">{packed}</data></layer>'),
                "unpacks to more",
            ),
            ("a.tmx", tmx("<group>" * 2000 + "</group>" * 2000), "nested more than 1000 deep"),
            ("a.tmx", tmx("<a/>" * 5_000_000), "more than 5,000,000 tags"),
            ("a.tmx", '<!DOCTYPE map [<!ENTITY a "b">]>' + tmx(""), "may not declare entities"),
            ("a.tmj", "[" * 2000 + "]" * 2000, "nested more than 1000 deep"),
            ("a.tmj", "[" + "0," * 10_000_000 + "0]", "more than 10,000,000 values"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.refusal_of(name, content))
        self.write("a.tmx", tmx("<group>" * 990 + "</group>" * 990))
        self.load("a.tmx")

    def test_a_file_gives_the_same_level_however_it_was_saved(self):
        for name in ("level.tmx", "infinite.tmj", "world.ldtk"):
            text, copy = (self.folder / name).read_text(), f"Copy of {name.upper()}"
            variants = [text.encode(), ("\ufeff" + text.replace("\n", "\r\n")).encode(), text.rstrip().encode()]
            if name.endswith("tmx"):
                variants += [text.replace("UTF-8", encoding).encode(encoding) for encoding in ("UTF-16", "ISO-8859-1")]
            hashes = set()
            for variant in variants:
                self.write(copy, variant)
                hashes.add(self.load(copy).stdout)
            self.assertEqual(len(hashes), 1, name)

    def test_check_lets_pass_what_is_only_a_warning(self):
        solid = '<properties><property name="solid" type="bool" value="true"/><property name="friction"/></properties>'
        bow_tie = '<object><polygon points="0,0 8,8 8,0 0,8"/></object>'
        self.write("a.tmx", tmx(f"<objectgroup>{solid}{bow_tie}</objectgroup>"))
        self.load("a.tmx")
        done = self.call("check", "main.lua")
        self.assertRegex(done.stdout + done.stderr, r"a\.tmx:2: warning: .*crosses itself")

    def test_check_opens_a_map_that_no_scene_has_loaded_yet(self):
        source = 'function Later() return Tilemap {{ map = "{}" }} end return Scene {{}}'.format
        self.write("main.lua", source("level.tmx"))
        self.assertEqual(self.call("check", "main.lua").stderr, "")
        self.edit("level.tmx", "parts/ground.tsx", "parts/gone.tsx")
        done = self.call("check", "main.lua", status=1)
        self.assertRegex(done.stdout + done.stderr, r"main\.lua:1: Tilemap: level\.tmx:\d+: .*parts/gone\.tsx")

    def test_a_prefabs_error_is_followed_to_its_object(self):
        map_ = 'Tilemap { map = "level.tmx", prefabs = { crate = function() error "too heavy" end } }'
        output = self.headless(f"return Scene {{ GameObject {{ {map_} }} }}", "--ticks=1", status=1).stderr
        self.assertRegex(
            output, r"level\.tmx:\d+: warning: the prefab for 'crate' failed on object 8\nmain\.lua:1: too heavy"
        )

    def test_json_from_before_tiled_1_2(self):
        tileset = {
            "firstgid": 1,
            "image": "sheet.png",
            "tilewidth": 8,
            "tileheight": 8,
            "tiles": {"1": {"type": "ice"}},
        }
        tileset |= {"tileproperties": {"1": {"friction": 0.125}}, "tilepropertytypes": {"1": {"friction": "float"}}}
        layers = [{"type": "tilelayer", "data": [2], "properties": {"restitution": 0.5}}]
        size = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}
        self.write("old.json", json.dumps(size | {"tilesets": [tileset], "layers": layers}))
        source = """local Probe = Component {}
          function Probe:start() local box = self:getComponent(Collider2D) print(box.friction, box.restitution) end
          return Scene { GameObject { Tilemap { map = "old.json" }, Probe {} } }"""
        self.assertEqual(self.headless(source, "--ticks=1").stdout, "0.125\t0.5\n")


class Fuzzing(MapTest):
    TOKEN = re.compile(r'"[^"\n]*"|-?[\d.]+|</?\w+|\w+|[\[\]{}]')
    ODD_VALUES = (
        "0",
        "-1",
        "1.5",
        "1e9",
        "1e999",
        "4294967295",
        "268435456",
        "",
        "null",
        "true",
        "[]",
        "{}",
        "[[1]]",
        "x",
    )

    def mutate(self, rng, text):
        for _ in range(rng.choice([1, 1, 2])):
            tokens = list(self.TOKEN.finditer(text))
            token, odd = rng.choice(tokens), rng.choice(self.ODD_VALUES)
            quoted = token[0].startswith('"') and (text.startswith("<") or rng.random() < 0.5)
            new = rng.choice([f'"{odd}"' if quoted else odd] * 3 + [rng.choice(tokens)[0]])
            text = text[: token.start()] + new + text[token.end() :]
        return text

    def test_a_mutated_file_opens_or_gets_an_error_of_our_own(self):
        rng, roots = random.Random(MUTANTS), []
        parts = {
            "level.tmx": None,
            "infinite.tmj": None,
            "world.ldtk": None,
            "parts/ground.tsx": "level.tmx",
            "parts/crate.tx": "level.tmx",
            "world/Hall.ldtkl": "world.ldtk",
        }
        for number in range(MUTANTS):
            name, root = rng.choice(list(parts.items()))
            mutant = name.replace(".", f"{number}.")
            self.write(mutant, self.mutate(rng, (self.folder / name).read_text()))
            if root:
                self.write(root.replace(".", f"{number}."), (self.folder / root).read_text().replace(name, mutant))
            roots.append((root or name).replace(".", f"{number}."))
        self.write(
            "maps_test.lua",
            f"""test("mutants", function(t)
              for name in ("{" ".join(roots)}"):gmatch "%S+" do
                local settings = {{ map = name, level = name:find "ldtk" and math.random(2) or false }}
                if name:find "tmx" then settings.solidLayers = {{ "ground", "walls" }} end
                local opened, problem = pcall(function()
                  t:load(Scene {{ GameObject {{ Tilemap(settings) }} }})
                  t:step()
                end)
                print(opened and "opened" or problem)
              end
            end)""",
        )
        lines = self.call("test", "maps_test.lua").stdout.splitlines()
        self.assertGreater(lines.count("opened"), MUTANTS / 5)
        of_our_own = re.compile(r"opened|\d+ passed|ok |.*Tilemap: \S+\.(tmx|tmj|tsx|tx|ldtkl?)(:\d+)?: ")
        from_lua = re.compile(r"attempt to|bad argument|invalid [^t]|integer representation|expected a finite|vec2")
        unexpected = [line for line in lines if from_lua.search(line) or not of_our_own.match(line)]
        self.assertFalse(unexpected, "\n".join(unexpected))


class Pictures(MapTest):
    def look(self, content, ticks=1, center=(1, 1), extra=""):
        """Returns the colour at a point of the world."""
        self.write("a.tmx", tmx(f'<tileset firstgid="1" source="parts/ground.tsx"/>{content}', 2))
        camera = f'Camera {{ position = {{ {center[0]}, {center[1]} }}, height = 8, background = "{BLACK}" }}'
        scene = f'Window {{ size = {{ 256, 256 }} }}, {camera}, GameObject {{ Tilemap {{ map = "a.tmx" }} }}, {extra}'
        self.headless(f"return Scene {{ {scene} }}", f"--ticks={ticks}", "--screenshot=shot.png")
        self.shot = self.picture("shot.png")
        return lambda x, y: self.shot.at(int(128 + 32 * (x - center[0])), int(128 - 32 * (y - center[1])))

    def test_animation_follows_the_durations_of_its_frames(self):
        layer = '<layer><data encoding="csv">2,0,0,0</data></layer>'
        self.assertEqual([self.look(layer, ticks)(0.1, 1.9) for ticks in (5, 8, 23, 26)], [YELLOW, RED, RED, YELLOW])

    def test_parallax_goes_by_the_centre_of_each_view(self):
        layer = '<layer parallaxx="0.25" parallaxy="0"><data encoding="csv">1,0,0,0</data></layer>'
        self.look(layer, center=(8, 5))
        self.assertEqual(self.shot.where(RED), (64, 128, 96, 160))
        view = f'View {{ viewport = {{ 0, 0, 1, 0.5 }}, position = {{ -4, 2 }}, height = 4, background = "{BLACK}" }}'
        self.look(layer, center=(8, 5), extra=view)
        self.assertEqual([self.shot.at(170, 80), self.shot.at(80, 140)], [RED, RED])

    def test_text_is_placed_in_its_box(self):
        def box_of(alignment):
            text = f'<text pixelsize="8" color="#ff0000" {alignment}>H</text>'
            self.look(f'<objectgroup><object x="0" y="0" width="24" height="24">{text}</object></objectgroup>')
            return self.shot.where(RED)

        self.assert_box(box_of(""), (99, 102, 117, 126))
        self.assert_box(box_of('halign="right" valign="bottom"'), (171, 161, 189, 185))

    def test_layers_go_behind_the_scene_except_those_above_the_prefabs(self):
        below, above = (f'<layer><data encoding="csv">{data}</data></layer>' for data in ("1,1,1,1", "0,1,0,0"))
        things = '<objectgroup><object type="thing" x="8" y="4"/></objectgroup>'
        self.write("a.tmx", tmx(f'<tileset firstgid="1" source="parts/ground.tsx"/>{below}{things}{above}', 2))
        self.write(
            "main.lua",
            f"""local function bar(position, color)
              local box = BoxCollider2D {{ size = {{ 2, 0.5 }} }}
              return GameObject {{ position = position, box, ShapeRenderer {{ color = color }} }}
            end
            local map = Tilemap {{ map = "a.tmx", prefabs = {{ thing = function(at) return bar(at, "{BLUE}") end }} }}
            return Scene {{
              Window {{ size = {{ 64, 64 }} }},
              Camera {{ position = {{ 1, 1 }}, height = 2 }},
              bar({{ 1, 0.5 }}, "{LIME}"),
              GameObject {{ map }},
            }}""",
        )
        game = self.start("run", "main.lua", "--headless", "--watch", "--screenshot=shot.png", stdin=subprocess.PIPE)
        game.send("Scene ~= nil\n")
        game.expect("true")
        self.edit("a.tmx", "<tileset", '<layer name="new"><data encoding="csv">0,0,0,0</data></layer><tileset')
        game.expect("reloaded a.tmx")
        game.process.terminate()
        game.finish()
        shot = self.picture("shot.png")
        self.assertEqual([shot.at(16, 16), shot.at(48, 16), shot.at(16, 48)], [BLUE, RED, LIME])

    def test_ldtk_tiles_are_flipped_and_stacked(self):
        source = f"""return Scene {{ Window {{ size = {{ 96, 48 }} }},
          Camera {{ position = {{ 1.5, 0.75 }}, height = 1.5, background = "{BLACK}" }},
          GameObject {{ Tilemap {{ map = "world.ldtk", level = "Cave" }} }} }}"""
        self.headless(source, "--ticks=1", "--screenshot=shot.png")
        shot = self.picture("shot.png")
        corners = [[shot.at(left + x, y) for y in (2, 29) for x in (2, 29)] for left in (0, 32, 64)]
        self.assertEqual(corners, [[BLUE, BLUE, YELLOW, LIME], [LIME, YELLOW, BLUE, BLUE], [BLACK] * 4])
