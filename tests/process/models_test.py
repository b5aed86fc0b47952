"""glTF and OBJ models: what is read from them, their other files, saving them, and damage."""

import base64
import json
import os
import random
import struct
import subprocess
import unittest

from harness import ProjectTest, system_scene

SQUARE = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
CUBE_FACES = "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n"

# Prints the collider's bounds whenever they change.
WATCHER = """function S:fixedUpdate()
  local bounds = Scene.find("it"):getComponent(Collider3D).bounds
  local text = ("%.1f %.1f %.1f to %.1f %.1f %.1f"):format(
    bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z)
  if text ~= self.text then print(text) end
  self.text = text
end"""
# The square fills the middle of a picture of 200 by 200 pixels.
STAGE = """Window { size = { 200, 200 } },
Camera3D { position = { 0, 0, 3 }, target = { 0, 0, 0 }, background = "#000000", grid = false }"""


def cube(half):
    return "".join(f"v {x} {y} {z}\n" for x in (-half, half) for y in (-half, half) for z in (-half, half)) + CUBE_FACES


def square_buffer(scale=1):
    positions = b"".join(struct.pack("<3f", *(scale * number for number in point)) for point in SQUARE)
    return positions + struct.pack("<8f", 0, 1, 1, 1, 1, 0, 0, 0) + struct.pack("<6H", 0, 1, 2, 0, 2, 3)


def square(uri=None, **changes):
    """A glTF document for square_buffer, which it holds unless it is given a `uri`."""
    embedded = "data:application/octet-stream;base64," + base64.b64encode(square_buffer()).decode()
    views = [(0, 48), (48, 32), (80, 12)]
    return {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
        "materials": [{}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2"},
            {"bufferView": 2, "componentType": 5123, "count": 6, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteOffset": start, "byteLength": size} for start, size in views],
        "buffers": [{"byteLength": 92, "uri": uri or embedded}],
    } | changes


def textured(image):
    material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
    return {"materials": [material], "textures": [{"source": 0}], "images": [image]}


def glb(png):
    document = square(**textured({"bufferView": 3, "mimeType": "image/png"}))
    document["bufferViews"].append({"buffer": 0, "byteOffset": 92, "byteLength": len(png)})
    data = square_buffer() + png + bytes(-len(png) % 4)
    document["buffers"] = [{"byteLength": len(data)}]
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def red_over_blue():
    command = ["convert", "-size", "8x4", "xc:red", "xc:blue", "-append", "png24:-"]
    return subprocess.run(command, check=True, capture_output=True).stdout


def watched(path, kind="MeshCollider3D"):
    return system_scene(WATCHER, f'GameObject3D {{ name = "it", {kind} {{ mesh = "{path}" }} }}')


class Models(ProjectTest):
    def bounds(self, path):
        return self.headless(watched(path), "--ticks=1").stdout.strip()

    def hues(self, path):
        """The strongest channel in the upper and the lower half of the square."""
        source = f'return Scene {{ {STAGE}, GameObject3D {{ MeshRenderer {{ mesh = "{path}" }} }} }}'
        self.warnings = self.headless(source, "--ticks=1", "--screenshot=shot.png").stderr
        picture = self.picture("shot.png")
        pixels = [bytes.fromhex(picture.at(100, y)[1:]) for y in (60, 140)]
        return "".join("rgb"[pixel.index(max(pixel))] if max(pixel) > 2 * min(pixel) else "-" for pixel in pixels)

    def refusal(self, path, content):
        self.write(path, json.dumps(content) if isinstance(content, dict) else content)
        return self.headless(watched(path), "--ticks=1", status=1).stderr

    def test_a_hull_from_a_model_rests_on_a_mesh_from_one(self):
        self.write("cube.OBJ", cube(0.5))
        script = """function S:fixedUpdate()
          local body = Scene.find("it"):getComponent(Rigidbody3D)
          if Time.tick == 120 then print(("%.2f %.2f"):format(body.gameObject.position.y, body.mass)) end
        end"""
        objects = """GameObject3D { scale = { 9, 2, 9 }, MeshCollider3D { mesh = "cube.OBJ" } },
        GameObject3D { name = "it", position = { 0, 3, 0 }, Rigidbody3D {}, ConvexCollider3D { mesh = "cube.OBJ" } }"""
        self.assertEqual(self.headless(system_scene(script, objects), "--ticks=120").stdout, "1.50 1.00\n")

    def test_nodes_place_and_repeat_their_meshes(self):
        quarter_turn = [0, 0.5**0.5, 0, 0.5**0.5]
        nodes = [
            {"children": [1, 2], "translation": [10, 0, 0], "scale": [2, 2, 2]},
            {"mesh": 0, "translation": [0, 3, 1]},
            {"mesh": 0, "rotation": quarter_turn, "translation": [0, 0, -1]},
        ]
        self.write("a.gltf", json.dumps(square(nodes=nodes)))
        self.assertEqual(self.bounds("a.gltf"), "8.0 -2.0 -4.0 to 12.0 8.0 2.0")

    def test_images_are_upright_wherever_they_are_kept(self):
        png = red_over_blue()
        self.write("art/my skin.png", png)
        self.write("art/one.glb", glb(png))
        self.write("art/two.gltf", json.dumps(square(**textured({"uri": "my%20skin.png"}))))
        data = "data:image/png;base64," + base64.b64encode(png).decode()
        self.write("art/three.gltf", json.dumps(square(**textured({"uri": data}))))
        points = "".join(f"v {x} {y} 0\nvt {max(x, 0)} {max(y, 0)}\n" for x, y, _ in SQUARE)
        self.write("art/four.obj", f"mtllib four.mtl \n{points}usemtl skin\nf 1/1 2/2 3/3 4/4\n")
        self.write("art/four.mtl", "newmtl skin\nmap_Kd C:\\Users\\me\\my skin.png\n")
        for name in ("one.glb", "two.gltf", "three.gltf", "four.obj"):
            with self.subTest(name):
                self.assertEqual((self.hues(f"art/{name}"), self.warnings), ("rb", ""))

    def test_a_missing_image_is_a_warning_and_the_colour_is_still_drawn(self):
        document = square(**textured({"uri": "gone.png"}))
        document["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = [0, 1, 0, 1]
        self.write("a.gltf", json.dumps(document))
        self.assertEqual(self.hues("a.gltf"), "gg")
        self.assertIn("cannot load its image 'gone.png'", self.warnings)

    def test_saving_a_model_or_its_buffer_reshapes_the_collider_and_is_recorded(self):
        self.write("main.lua", watched("art/a.gltf"))
        self.write("art/a.gltf", json.dumps(square("a.bin")))
        self.write("art/a.bin", square_buffer())
        game = self.start("run", "main.lua", "--headless", "--watch", "--record", "run.rec")
        game.expect("to 1.0 1.0")
        self.write("art/a.bin", square_buffer(2))
        game.expect("to 2.0 2.0")
        self.write("art/a.bin", b"short")
        game.expect("the old one is kept")
        self.write("art/a.bin", square_buffer(3))
        game.expect("to 3.0 3.0")
        self.write("art/a.gltf", json.dumps(square("a.bin", nodes=[{"mesh": 0, "scale": [2, 1, 1]}])))
        game.expect("to 6.0 3.0")
        game.process.terminate()
        game.finish()
        for name in ("a.gltf", "a.bin"):
            (self.folder / "art" / name).unlink()
        replayed = self.call("replay", "run.rec", "--headless").stdout
        self.assertEqual(replayed.splitlines(), [line for line in game.seen if " to " in line and line[0] == "-"])

    def test_a_model_reads_nothing_outside_the_project(self):
        self.write("a.bin", square_buffer())
        self.write("game/main.lua", watched("a.gltf"))
        for uri in ("../a.bin", "%2e%2e/a.bin", str(self.folder / "a.bin")):
            self.write("game/a.gltf", json.dumps(square(uri)))
            self.assertIn("cannot load its file", self.call("run", "game", "--headless", "--ticks=1", status=1).stderr)

    def test_what_is_wrong_is_named(self):
        chain = [{"children": [i + 1]} for i in range(50000)] + [{"mesh": 0}]
        huge = square()
        huge["accessors"][0]["count"] = 2**31
        cases = [
            ("a.fbx", cube(1), "must be a .glb, .gltf or .obj file"),
            ("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n", "it has no triangles"),
            ("a.obj", cube(1) + "f 1 2 99\n", "it is damaged"),
            ("a.obj", cube(1e30), "more than 1e+06 m"),
            ("a.glb", cube(1), "not valid JSON"),
            ("a.glb", glb(b"image")[:-9], "cut off"),
            ("a.gltf", square(asset={"version": "1.0"}), "not glTF 2.0"),
            ("a.gltf", square("gone.bin"), "cannot load its file 'gone.bin'"),
            ("a.gltf", square(nodes=[{"children": [0]}]), "cycle"),
            ("a.gltf", square(nodes=[{"children": [1, 1]}, {"mesh": 0}]), "do not form a tree"),
            ("a.gltf", square(nodes=chain), "nested more than 256 deep"),
            ("a.gltf", '{"extras":' + "[" * 900 + "]" * 900 + "}", "nested too deeply"),
            ("a.gltf", huge, "more than 2097152 triangles"),
        ]
        for path, content, words in cases:
            with self.subTest(words):
                message = self.refusal(path, content)
                self.assertIn(f"cannot load the model '{path}'", message)
                self.assertIn(words, message)

    @unittest.skipIf(os.environ.get("PERIGEE_SANITIZED"), "a sanitized build makes no trial run")
    def test_a_file_that_fails_an_assertion_in_assimp_is_refused(self):
        document = square(**textured({"uri": "a.png"}), extensionsUsed=["KHR_texture_transform"])
        texture = document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
        texture["extensions"] = {"KHR_texture_transform": {"offset": [{}, 0]}}
        self.assertIn("it is damaged", self.refusal("a.gltf", document))

    def test_a_flat_model_has_no_hull(self):
        self.write("a.gltf", json.dumps(square()))
        self.assertRegex(
            self.headless(watched("a.gltf", "ConvexCollider3D"), "--ticks=1", status=1).stderr, "plane|flat"
        )

    def test_damaged_files_load_or_are_refused(self):
        chance, seeds = random.Random(1), {"glb": glb(red_over_blue()), "obj": cube(1).encode()}
        for number in range(200):
            kind = chance.choice(sorted(seeds))
            content = bytearray(seeds[kind])
            for _ in range(2):
                content[chance.randrange(len(content))] = chance.choice(b"0123456789- \n\xff")
            self.write(f"{number}.{kind}", bytes(content))
        paths = ", ".join(f'"{path.name}"' for path in sorted(self.folder.iterdir()))
        source = f"""for _, path in ipairs {{ {paths} }} do
          local loaded, problem = pcall(MeshRenderer, {{ mesh = path }})
          print(loaded and "loaded" or problem:match "cannot load the model")
        end
        return Scene {{}}"""
        lines = self.headless(source, "--ticks=1").stdout.splitlines()
        self.assertEqual((len(lines), set(lines)), (200, {"loaded", "cannot load the model"}))
