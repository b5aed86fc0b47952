"""Random maps look as Tiled's own tmxrasterizer draws them, in each form that Tiled saves them in."""

import os
import random
import shutil
import subprocess
import unittest

from harness import NO_DISPLAY, ProjectTest
from random_maps import RandomMap

MAPS_OF_EACH_KIND = int(os.environ.get("PERIGEE_RANDOM_MAPS", "4"))
BACKGROUND = "#203040"
# A metre is a pixel, and the picture starts at the map's top left corner.
SCENE = """local Framer = System {{}}
function Framer:start()
  local bounds = Scene.find("map"):getComponent(Tilemap):getBounds()
  Camera.position = vec2(bounds.min.x + {width} / 2, bounds.max.y - {height} / 2)
end
return Scene {{
  Window {{ size = {{ {width}, {height} }} }},
  Camera {{ height = {height}, background = "{background}" }},
  GameObject {{ name = "map", Tilemap {{ map = Scene.params.map, tileSize = {tile_size} }} }},
  Framer {{}},
}}"""


@unittest.skipUnless(shutil.which("tmxrasterizer"), "Tiled is not installed")
class TiledPictures(ProjectTest):
    def tool(self, *command):
        own_folders = {name: str(self.folder) for name in ("XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        env = NO_DISPLAY | own_folders | {"QT_QPA_PLATFORM": "offscreen"}
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, check=False)

    def share_that_differs(self, name, expected):
        done = self.call("run", "main.lua", "--headless", "--ticks=1", f"--set=map={name}", "--screenshot=ours.png")
        self.assertEqual(done.stderr, "")
        count = self.tool("compare", "-metric", "AE", "-fuzz", "3%", "tiled.png", "ours.png", "null:").stderr
        return float(count) / (expected.width * expected.height)

    def compare(self, orientation, seed):
        made = RandomMap(random.Random(f"{orientation} {seed}"), self.folder, orientation)
        made.write("map.tmx")
        self.tool("tmxrasterizer", "--no-smoothing", "map.tmx", "tiled.png")
        self.tool("convert", "tiled.png", "-background", BACKGROUND, "-flatten", "tiled.png")
        expected = self.picture("tiled.png")
        size = {"width": expected.width, "height": expected.height}
        self.write("main.lua", SCENE.format(**size, background=BACKGROUND, tile_size=made.cell[0]))
        other = ("map.tmj", "export.lua")[seed % 2]
        self.tool("tiled", "--export-map", ("json", "lua")[seed % 2], "map.tmx", other)
        for name in ("map.tmx", other):
            self.assertLess(self.share_that_differs(name, expected), 0.001, name)

    def test_each_orientation(self):
        for orientation in ("orthogonal", "isometric", "staggered", "hexagonal"):
            for seed in range(MAPS_OF_EACH_KIND):
                with self.subTest(orientation, seed=seed):
                    self.compare(orientation, seed)
