"""Times a whole headless run that loads a Tiled map of 1000 by 1000 cells and four layers, in each of its formats."""

import base64
import json
import random
import shutil
import statistics
import struct
import time
import zlib
from pathlib import Path

from running import HERE, run

SIDE = 1000
RUNS = 5
SHEET = HERE.parents[1] / "scripts/examples/platformer/tiles.png"
TILESET = {"firstgid": 1, "name": "tiles", "tilewidth": 8, "tileheight": 8}
TILE_COUNT = 448  # of that size in the sheet


def make_layers() -> dict[str, list[int]]:
    """A full floor, walls in rooms of 20 cells, and two layers of scattered details."""
    rng = random.Random(1)
    cells = range(SIDE * SIDE)

    def scattered(share: float) -> list[int]:
        return [rng.randint(1, TILE_COUNT) if rng.random() < share else 0 for _ in cells]

    def is_wall(column: int, row: int) -> bool:
        return (column % 20 == 0 and row % 20 > 3) or (row % 20 == 0 and column % 20 > 3)

    walls = [rng.randint(1, TILE_COUNT) if is_wall(cell % SIDE, cell // SIDE) else 0 for cell in cells]
    return {"floor": scattered(1), "details": scattered(0.3), "walls": walls, "roofs": scattered(0.05)}


def as_tmx(layers: dict[str, list[int]], is_compressed: bool) -> str:
    def data(tiles: list[int]) -> str:
        if not is_compressed:
            return f'<data encoding="csv">{",".join(map(str, tiles))}</data>'
        packed = base64.b64encode(zlib.compress(struct.pack(f"<{len(tiles)}I", *tiles))).decode()
        return f'<data encoding="base64" compression="zlib">{packed}</data>'

    keys = " ".join(f'{key}="{value}"' for key, value in TILESET.items())
    content = "".join(f'<layer name="{name}">{data(tiles)}</layer>' for name, tiles in layers.items())
    head = f'width="{SIDE}" height="{SIDE}" tilewidth="8" tileheight="8"'
    return f'<map {head}><tileset {keys}><image source="tiles.png"/></tileset>{content}</map>'


def as_tmj(layers: dict[str, list[int]]) -> str:
    listed = [{"type": "tilelayer", "name": name, "data": tiles} for name, tiles in layers.items()]
    size = {"width": SIDE, "height": SIDE, "tilewidth": 8, "tileheight": 8}
    return json.dumps({**size, "tilesets": [{**TILESET, "image": "tiles.png"}], "layers": listed})


def report(perigee: Path, folder: Path) -> None:
    def time_load(name: str, keys: str) -> str:
        (folder / "main.lua").write_text(f'return Scene {{ GameObject {{ Tilemap {{ map = "{name}", {keys} }} }} }}')
        seconds = []
        for _ in range(RUNS):
            start = time.perf_counter()
            run([perigee, "run", "main.lua", "--headless", "--ticks=1", "--stats=stats.json"], folder)
            seconds.append(time.perf_counter() - start)
        colliders = json.loads((folder / "stats.json").read_text())["colliders"]
        return f"{statistics.median(seconds):.2f} s, with {colliders:,} colliders"

    shutil.copy(SHEET, folder)
    layers = make_layers()
    files = {"csv.tmx": as_tmx(layers, False), "zlib.tmx": as_tmx(layers, True), "csv.tmj": as_tmj(layers)}
    print(f"Starting with a map of {SIDE} by {SIDE} cells and four layers, as the median of {RUNS} runs:")
    only_walls = 'solidLayers = { "walls" }'
    for name, text in files.items():
        (folder / name).write_text(text)
        print(f"  {name}, with solid walls: {time_load(name, only_walls)}")
    print(f"  csv.tmx, with every layer solid: {time_load('csv.tmx', '')}")
