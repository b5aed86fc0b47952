"""Times each scene's physics in Chromium, beside one native thread with vectors of the same width."""

import json
import platform
import statistics
from pathlib import Path

from running import HERE, find_scenes, run, run_scene

FOUR_WIDE = "sse2" if platform.machine() == "x86_64" else "neon"


def browser_ms(scene: str, ticks: int, folder: Path) -> float:
    flags = ["--headless", f"--ticks={ticks}", "--timeout=0", "--stats=/dev/stdout"]
    printed, _ = run(["node", HERE.parent / "web/command.js", "run", HERE / f"{scene}.lua", *flags], folder)
    return float(json.loads(printed[printed.index("{") :])["physics_ms"])


def report(perigee: Path, folder: Path) -> None:
    print(f"\n| scene | {FOUR_WIDE}, ms | Chromium, ms | ratio |\n|---|---|---|---|")
    ratios = []
    for scene, ticks in find_scenes().items():
        native = run_scene(perigee, folder, scene, ticks, 1, "--simd", FOUR_WIDE)["physics_ms"]
        browser = browser_ms(scene, ticks, folder)
        ratios.append(native / browser)
        print(f"| {scene} | {native:.2f} | {browser:.2f} | {ratios[-1]:.2f} |", flush=True)
    print(f"\nGeometric mean of the browser's speed over the native one: {statistics.geometric_mean(ratios):.2f}")
