"""Runs one program to its end, and notes what it cost."""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Union

HERE = Path(__file__).resolve().parent

# The figures of one run, by name.
Stats = dict[str, Any]


def find_scenes() -> dict[str, int]:
    """Maps each scene to its length, which is on its first line."""
    paths = [*sorted(HERE.glob("*.lua")), *sorted(HERE.glob("3d/*.lua"))]
    lengths = {
        path.relative_to(HERE).with_suffix("").as_posix(): re.match(r"-- (\d+) ticks", path.read_text())
        for path in paths
    }
    return {name: int(match[1]) for name, match in lengths.items() if match}


def run(command: Sequence[Union[str, Path]], folder: Path) -> tuple[str, resource.struct_rusage]:
    """Returns what it printed, and its resource usage."""
    with tempfile.TemporaryFile("w+") as output:
        child = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        printed = output.read()
    if child.returncode != 0:
        sys.exit(f"{command[0]} ended with status {child.returncode}:\n{printed}")
    return printed, usage


def peak_megabytes(usage: resource.struct_rusage) -> str:
    """As text. A child starts with this program's own peak, so a lower one cannot be seen."""
    own = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    size = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return f"{size:.1f}" if usage.ru_maxrss > own else f"under {size:.0f}"


def run_scene(perigee: Path, folder: Path, scene: str, ticks: int, threads: int, *flags: str) -> Stats:
    """Returns its --stats, with the whole process's processor time and peak memory."""
    options = ["--headless", "--ticks", str(ticks), "--threads", str(threads), "--timeout", "0", *flags]
    _, usage = run([perigee, "run", HERE / f"{scene}.lua", *options, "--stats", "stats.json"], folder)
    stats: Stats = json.loads((folder / "stats.json").read_text())
    return stats | {"processor_ms": (usage.ru_utime + usage.ru_stime) * 1000, "process_mb": peak_megabytes(usage)}


def median_run(runs: Sequence[Stats], figure: str) -> Stats:
    return sorted(runs, key=lambda stats: stats[figure])[len(runs) // 2]
