"""The time and memory for each body when a scene is ten times as large. Each such scene takes `--set scale=10`."""

from pathlib import Path

from running import HERE, find_scenes, run_scene

SCALE = 10
MOST_TICKS = 150


def report(perigee: Path, folder: Path) -> None:
    print("| scene | bodies | time for each | engine memory for each | contacts for each |")
    print("|---|---|---|---|---|")
    for scene, ticks in find_scenes().items():
        if "Scene.params.scale" not in (HERE / f"{scene}.lua").read_text():
            continue
        small, large = (
            run_scene(perigee, folder, scene, min(ticks, MOST_TICKS), 1, "--set", f"scale={scale}")
            for scale in (1, SCALE)
        )
        ratios = (
            f"{large[figure] / large['bodies'] / (small[figure] / small['bodies']):.2f}" if small[figure] else "-"
            for figure in ("tick_ms", "engine_peak_bytes", "contacts")
        )
        print(f"| {scene} | {small['bodies']} and {large['bodies']} | {' | '.join(ratios)} |", flush=True)
