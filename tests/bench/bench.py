"""Times the benchmark scenes, taking turns with a peer where there is one, and prints a table of medians."""

import argparse
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Optional

import browser
import calls
import chart
import drawing
import growth
import maps
import reload
import rewind
import scaling
import summary
import toolbox
from running import HERE, Stats, find_scenes, median_run, peak_megabytes, run, run_scene

PEERLESS = {"liquid", "particles"}
LOVE_GAMES = {"swarm": "love_swarm", "swarm_vectors": "love_swarm"}
REPORTS: dict[str, Callable[[Path, Path], None]] = {
    "browser": browser.report,
    "calls": calls.report,
    "drawing": drawing.report,
    "growth": growth.report,
    "maps": maps.report,
    "reload": reload.report,
    "rewind": rewind.report,
    "scaling": scaling.report,
    "toolbox": toolbox.report,
}


def time_love(scene: str, folder: Path) -> Stats:
    printed, usage = run(["love", HERE / LOVE_GAMES[scene]], folder)
    return {"ms": float(printed.split()[-1]), "mb": peak_megabytes(usage)}


def time_box_engine(program: Path, scene: str, ticks: int, threads: int, folder: Path) -> Stats:
    """Box2D's and Box3D's programs print the total for all steps but the first."""
    printed, usage = run([program, f"-b={scene}", f"-w={threads}", "-r=1"], folder)
    total = re.search(rf"benchmark: {scene}, steps = {ticks}\b.*?run 0 : (\S+) \(ms\)", printed, re.DOTALL)
    if not total:
        sys.exit(f"{program} did not time {ticks} steps of {scene}:\n{printed}")
    return {"ms": float(total[1]) / (ticks - 1), "mb": peak_megabytes(usage)}


def choose_peer(
    options: argparse.Namespace, scene: str, ticks: int, threads: int, folder: Path
) -> tuple[str, str, Optional[Callable[[], Stats]]]:
    """Returns which of our figures compares, the peer's name, and a function that times it or None."""
    if scene in LOVE_GAMES:
        return "tick_ms", "LÖVE", (lambda: time_love(scene, folder)) if shutil.which("love") else None
    name, program = ("Box3D", options.box3d) if scene.startswith("3d/") else ("Box2D", options.box2d)
    if not program or scene in PEERLESS:
        return "physics_ms", name, None
    return "physics_ms", name, lambda: time_box_engine(program, Path(scene).name, ticks, threads, folder)


def measure(options: argparse.Namespace, scene: str, ticks: int, threads: int, folder: Path) -> dict[str, str]:
    """Returns a row of the table."""
    figure, peer, time_peer = choose_peer(options, scene, ticks, threads, folder)
    flags = ["--simd", options.simd] if options.simd else []
    runs, peer_runs = [], []
    for turn in range(options.runs):
        print(f"{scene}, --threads {threads}: run {turn + 1} of {options.runs}", file=sys.stderr)
        runs.append(run_scene(options.perigee, folder, scene, ticks, threads, *flags))
        if time_peer:
            peer_runs.append(time_peer())
    ours, theirs = median_run(runs, figure), median_run(peer_runs, "ms") if peer_runs else None
    parts = ours["phase_ms"] | {"scripts": ours["script_ms"]}
    return {
        "scene": scene,
        "threads": str(threads),
        "ours, ms": f"{ours[figure]:.2f}",
        "99% of ticks, ms": f"{ours['p99_tick_ms']:.2f}",
        "slowest tick, ms": f"{ours['worst_tick_ms']:.2f}",
        "peer": peer if theirs else "-",
        "peer's, ms": f"{theirs['ms']:.2f}" if theirs else "-",
        "ratio": f"{theirs['ms'] / ours[figure]:.2f}" if theirs else "-",
        "physics, ms": f"{ours['physics_ms']:.2f}",
        **{name: f"{spent / ours['tick_ms']:.0%}" for name, spent in parts.items()},
        "awake": str(ours["awake_bodies"]),
        "engine MB": f"{ours['engine_peak_bytes'] / 1e6:.1f}",
        "process MB": ours["process_mb"],
        "peer's MB": theirs["mb"] if theirs else "-",
        "simd": ours["simd"],
    }


def print_table(rows: list[dict[str, str]]) -> None:
    widths = {column: max(len(column), *(len(row[column]) for row in rows)) for column in rows[0]}
    headings = {column: column for column in widths}
    rules = {column: "-" * width for column, width in widths.items()}
    for row in [headings, rules, *rows]:
        print("| " + " | ".join(row[column].ljust(width) for column, width in widths.items()) + " |")


def existing_program(path: str) -> Path:
    found = shutil.which(path)
    if not found:
        raise argparse.ArgumentTypeError(f"{path} is not a program")
    return Path(found).resolve()


def thread_counts(text: str) -> list[int]:
    return [int(count) for count in text.split(",")]


def scenes_meant_by(name: str, scenes: list[str]) -> list[str]:
    """The name may be a scene's path, or that of the folder of 3D scenes."""
    path = Path(name)
    if path.name == "3d":
        return [scene for scene in scenes if scene.startswith("3d/")]
    return [f"3d/{path.stem}" if path.parent.name == "3d" else path.stem]


def parse_options(scenes: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("perigee", type=existing_program, help=argparse.SUPPRESS)
    parser.add_argument(
        "scenes",
        nargs="*",
        metavar="SCENE",
        help=f"any of {', '.join(scenes)}; 3d for all in 3D; default: all but browser",
    )
    parser.add_argument("--box2d", type=existing_program, metavar="PROGRAM", help="Box2D v3's built benchmark program")
    parser.add_argument("--box3d", type=existing_program, metavar="PROGRAM", help="Box3D's built benchmark program")
    parser.add_argument("--threads", type=thread_counts, default=[1], metavar="N[,N]", help="default: 1; LÖVE has one")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draws the ratios as an SVG")
    parser.add_argument("--simd", metavar="NAME", help="ours; default: the best that the processor has")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="default: 3")
    options = parser.parse_intermixed_args()
    options.scenes = [scene for name in options.scenes for scene in scenes_meant_by(name, scenes)] or [
        name for name in scenes if name != "browser"
    ]
    for name in options.scenes:
        if name not in scenes:
            parser.error(f"no scene is called {name}; there are {', '.join(scenes)}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    return options


def report_scenes(options: argparse.Namespace, scenes: dict[str, int]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            measure(options, name, ticks, threads, Path(folder))
            for threads in options.threads
            for name, ticks in scenes.items()
        ]
    print_table(rows)
    print(
        f"\nMedians of {options.runs}. The ratio is the peer's time over ours: the physics step beside Box2D and "
        "Box3D, and the whole tick beside LÖVE. Shares are of our whole tick."
    )
    print(*summary.summarize(rows), sep="\n")
    if any(row["peer"] == "-" and row["scene"] not in PEERLESS for row in rows):
        print("For the missing peers, install LÖVE or pass --box2d or --box3d.")
    if options.chart:
        options.chart.write_text(chart.draw([row for row in rows if row["peer"] != "-"]), encoding="utf-8")


def main() -> None:
    lengths = find_scenes()
    options = parse_options([*lengths, *REPORTS])
    scenes = {name: lengths[name] for name in options.scenes if name in lengths}
    if scenes:
        report_scenes(options, scenes)
    for name in filter(REPORTS.get, options.scenes):
        with tempfile.TemporaryDirectory() as folder:
            REPORTS[name](options.perigee, Path(folder))


if __name__ == "__main__":
    main()
