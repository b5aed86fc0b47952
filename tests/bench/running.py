"""Runs one program to its end, and notes what it cost."""
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def run(command, folder):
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


def peak_megabytes(usage):
    """As text. A child starts with this program's own peak, so a lower one cannot be seen."""
    own = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    size = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return f"{size:.1f}" if usage.ru_maxrss > own else f"under {size:.0f}"


def run_scene(perigee, folder, scene, ticks, threads, *flags):
    """Returns its --stats, with the whole process's processor time and peak memory."""
    command = [perigee, "run", HERE / f"{scene}.lua", "--headless", "--ticks", str(ticks), "--threads", str(threads)]
    _, usage = run([*command, "--timeout", "0", "--stats", "stats.json", *flags], folder)
    stats = json.loads((folder / "stats.json").read_text())
    return stats | {"processor_ms": (usage.ru_utime + usage.ru_stime) * 1000, "process_mb": peak_megabytes(usage)}


def median_run(runs, figure):
    return sorted(runs, key=lambda stats: stats[figure])[len(runs) // 2]
