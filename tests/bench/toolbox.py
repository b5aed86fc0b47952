"""Times a prediction in a large level, and a carve in a large terrain."""

import json
import math
import statistics
import struct
from pathlib import Path

from running import run, run_scene

RUNS = 5
WIDTH, HEIGHT = 4096, 2048
# Ten pixels make a metre. Each crater is put where a ray from above meets the ground, so every one removes something.
DIGGING = """
local Dig = Component {}
function Dig:fixedUpdate()
  local hit = assert(Physics2D.raycast(vec2(math.random() * 400 - 200, 110), vec2(0, -1), 300))
  assert(hit.collider:carve(hit.point, Scene.params.pixels / 10) > 0)
end
return Scene { GameObject { Terrain2D { image = "land.tga", size = { 409.6, 204.8 } }, Dig {} } }
"""


def hills_with_caves() -> bytes:
    """A TGA image whose rows run from the bottom."""
    surface = [1400 + 300 * math.sin(x / 230) + 60 * math.sin(x / 37) + 6 * math.sin(x / 5) for x in range(WIDTH)]
    across = [math.sin(x / 61) for x in range(WIDTH)]
    solid, clear = b"\x40\x70\x90\xff", bytes(4)
    rows = []
    for y in range(HEIGHT):
        up = math.sin(y / 43)
        rows.append(b"".join(solid if y < top and wave * up < 0.7 else clear for top, wave in zip(surface, across)))
    return struct.pack("<3B9x2H2B", 0, 0, 2, WIDTH, HEIGHT, 32, 8) + b"".join(rows)


def report(perigee: Path, folder: Path) -> None:
    def time_prediction(speed: int) -> float:
        return float(run_scene(perigee, folder, "prediction", 300, 1, f"--set=speed={speed}")["script_ms"])

    def time_carve(pixels: int) -> float:
        options = ["--headless", "--ticks=600", "--timeout=0", f"--set=pixels={pixels}", "--stats=stats.json"]
        run([perigee, "run", "main.lua", *options], folder)
        return float(json.loads((folder / "stats.json").read_text())["tick_ms"])

    print(f"Predicting two seconds among 10,000 sleeping bodies, as the median of {RUNS} runs:")
    for speed, name in ((4, "bounces on the ground"), (9, "knocks over a column of ten boxes")):
        print(f"  a ball that {name}: {statistics.median(time_prediction(speed) for _ in range(RUNS)):.2f} ms")

    (folder / "land.tga").write_bytes(hills_with_caves())
    (folder / "main.lua").write_text(DIGGING)
    print(f"A tick that carves a crater in an image of {WIDTH} by {HEIGHT} pixels:")
    for pixels in (10, 40):
        print(
            f"  with a radius of {pixels} pixels: {statistics.median(time_carve(pixels) for _ in range(RUNS)):.2f} ms"
        )
