"""Times the benchmark scenes, taking turns with a peer where there is one, and prints a table of medians."""
import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import calls
import drawing
import reload

HERE = Path(__file__).resolve().parent
REPORTS = {"calls": calls.report, "drawing": drawing.report, "reload": reload.report}


def find_scenes():
    """Maps each scene to its length, which is on its first line."""
    lengths = {path.stem: re.match(r"-- (\d+) ticks", path.read_text()) for path in sorted(HERE.glob("*.lua"))}
    return {name: int(match[1]) for name, match in lengths.items() if match}


def output_of(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        sys.exit(f"{command[0]} ended with status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def time_perigee(options, scene, ticks, folder):
    flags = ["--headless", "--ticks", str(ticks), "--threads", str(options.threads), "--stats", "stats.json"]
    if options.simd:
        flags += ["--simd", options.simd]
    output_of([options.perigee, "run", HERE / f"{scene}.lua", *flags], folder)
    return json.loads((folder / "stats.json").read_text())


def time_love(scene, folder):
    return float(output_of(["love", HERE / f"love_{scene}"], folder).split()[-1])


def time_box2d(options, scene, ticks, folder):
    """Its program prints the total for all steps but the first."""
    printed = output_of([options.box2d, f"-b={scene}", f"-w={options.threads}", "-r=1"], folder)
    total = re.search(rf"benchmark: {scene}, steps = {ticks}\b.*?run 0 : (\S+) \(ms\)", printed, re.DOTALL)
    if not total:
        sys.exit(f"{options.box2d} did not time {ticks} steps of {scene}:\n{printed}")
    return float(total[1]) / (ticks - 1)


def choose_peer(options, scene, ticks, folder):
    """Returns which of our figures compares, the peer's name, and a function that times it or None."""
    if (HERE / f"love_{scene}").is_dir():
        return "tick_ms", "LÖVE", shutil.which("love") and (lambda: time_love(scene, folder))
    return "physics_ms", "Box2D", options.box2d and (lambda: time_box2d(options, scene, ticks, folder))


def measure(options, scene, ticks, folder):
    """Returns a row of the table, and the ratio if there was a peer."""
    figure, peer, time_peer = choose_peer(options, scene, ticks, folder)
    runs, peer_times = [], []
    for turn in range(options.runs):
        print(f"{scene}: run {turn + 1} of {options.runs}", file=sys.stderr)
        runs.append(time_perigee(options, scene, ticks, folder))
        if time_peer:
            peer_times.append(time_peer())
    ours = sorted(runs, key=lambda run: run[figure])[len(runs) // 2]
    theirs = statistics.median_high(peer_times) if time_peer else None
    ratio = theirs and theirs / ours[figure]
    parts = ours["phase_ms"] | {"scripts": ours["script_ms"]}
    row = {
        "scene": scene,
        "timed": figure.removesuffix("_ms"),
        "ours, ms": f"{ours[figure]:.2f}",
        "peer": peer if theirs else "-",
        "peer's, ms": f"{theirs:.2f}" if theirs else "-",
        "ratio": f"{ratio:.2f}" if ratio else "-",
        **{name: f"{spent / ours['tick_ms']:.0%}" for name, spent in parts.items()},
        "engine MB": f"{ours['engine_peak_bytes'] / 1e6:.0f}",
        "simd": ours["simd"],
    }
    return row, ratio


def print_table(rows):
    widths = {column: max(len(column), *(len(row[column]) for row in rows)) for column in rows[0]}
    headings = {column: column for column in widths}
    rules = {column: "-" * width for column, width in widths.items()}
    for row in [headings, rules, *rows]:
        print("| " + " | ".join(row[column].ljust(width) for column, width in widths.items()) + " |")


def existing_program(path):
    found = shutil.which(path)
    if not found:
        raise argparse.ArgumentTypeError(f"{path} is not a program")
    return Path(found).resolve()


def parse_options(scenes):
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("perigee", type=existing_program, help=argparse.SUPPRESS)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=f"any of {', '.join(scenes)}; default: all")
    parser.add_argument("--box2d", type=existing_program, metavar="PROGRAM", help="Box2D v3's built benchmark program")
    parser.add_argument("--threads", type=int, default=1, metavar="N", help="default: 1; LÖVE always has one")
    parser.add_argument("--simd", metavar="NAME", help="ours; default: the best that the processor has")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="default: 3")
    options = parser.parse_intermixed_args()
    options.scenes = [Path(name).stem for name in options.scenes] or list(scenes)
    for name in options.scenes:
        if name not in scenes:
            parser.error(f"no scene is called {name}; there are {', '.join(scenes)}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    return options


def report_scenes(options, scenes):
    with tempfile.TemporaryDirectory() as folder:
        results = [measure(options, name, ticks, Path(folder)) for name, ticks in scenes.items()]
    print_table([row for row, _ in results])
    print(f"\nMedians of {options.runs}, with --threads {options.threads}. The ratio is the peer's time over ours; "
          "shares are of our whole tick.")
    against_box2d = [ratio for row, ratio in results if row["peer"] == "Box2D"]
    if len(against_box2d) > 1:
        print(f"Geometric mean against Box2D: {statistics.geometric_mean(against_box2d):.2f}")
    if not all(ratio for _, ratio in results):
        print("For the missing peers, install LÖVE or pass --box2d PROGRAM.")


def main():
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
