"""Times our own part of drawing a frame, in a window: on the display if there is one, or else on Xvfb."""

import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Optional

from running import HERE, Stats, median_run

sys.path.append(str(HERE.parent / "window"))
from xvfb import private_display

SCENES = {
    "swarm.lua": HERE / "swarm.lua",
    "the swarm example": HERE.parents[1] / "scripts/examples/swarm",
    "100,000 visual particles": HERE / "visual_particles.lua",
}
TICKS = 300
RUNS = 3
OFF_SCREEN = 100_000


@contextlib.contextmanager
def display() -> Iterator[Optional[dict[str, str]]]:
    """Gives the environment in which a window can open, or None."""
    if sys.platform == "darwin" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ:
        yield dict(os.environ)
    elif shutil.which("Xvfb"):
        with private_display() as name:
            yield os.environ | {"DISPLAY": name}
    else:
        yield None


def report(perigee: Path, folder: Path) -> None:
    with display() as environment:
        if environment:
            report_frames(perigee, folder, environment)
        else:
            print("To time drawing, run this on a display or install Xvfb.")


def report_frames(perigee: Path, folder: Path, environment: dict[str, str]) -> None:
    def play(path: Path, *flags: str) -> Stats:
        command = [
            str(perigee),
            "run",
            str(path),
            "--ticks",
            str(TICKS),
            "--stats",
            "stats.json",
            "--timeout=0",
            *flags,
        ]
        subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, check=True)
        stats: Stats = json.loads((folder / "stats.json").read_text())
        frame_ms = stats["list_ms"] + stats["paint_ms"]
        return stats | {"frame_ms": frame_ms, "with_tick_ms": frame_ms + stats["tick_ms"]}

    def describe(runs: list[Stats]) -> str:
        stats = median_run(runs, "frame_ms")
        return (
            f"{stats['frame_ms']:.2f} ms ({stats['list_ms']:.2f} for the list, {stats['paint_ms']:.2f} for its "
            f"triangles) and {stats['draw_calls']:.0f} draw calls, over {stats['frames']} frames; "
            f"a tick takes {stats['tick_ms']:.2f} ms"
        )

    print(f"Processor time for a frame, without OpenGL's, as the median of {RUNS} runs:")
    for name, path in SCENES.items():
        print(f"  {name}: {describe([play(path) for _ in range(RUNS)])}")
    for look, flags in {"the default look": (), "renderers": ("--set=renderers=true",)}.items():
        scene = HERE / "off_screen.lua"
        pairs = [(play(scene, *flags), play(scene, *flags, f"--set=others={OFF_SCREEN}")) for _ in range(RUNS)]
        drawing, whole = (
            statistics.median(beside[figure] / alone[figure] for alone, beside in pairs)
            for figure in ("frame_ms", "with_tick_ms")
        )
        print(f"  1,000 balls with {look}: {describe([alone for alone, _ in pairs])}")
        print(f"    beside {OFF_SCREEN:,} colliders off screen: {drawing:.2f} times, or {whole:.2f} with the tick")
