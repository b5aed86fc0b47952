"""How the cost of a tick grows with the scene and changes with the number of threads."""

import os
from pathlib import Path
from typing import Any

from running import Stats, median_run, run_scene

RUNS = 5

# A thread count, and then any flags.
Variant = tuple[Any, ...]


def compare(perigee: Path, folder: Path, scene: str, ticks: int, *variants: Variant) -> list[Stats]:
    """Takes turns between the variants, and gives each one's median run."""
    turns = [[run_scene(perigee, folder, scene, ticks, *variant) for variant in variants] for _ in range(RUNS)]
    return [median_run(runs, "tick_ms") for runs in zip(*turns)]


def show(what: str, new: Stats, old: Stats, figure: str = "tick_ms") -> None:
    print(f"{what}: {new[figure] / old[figure]:.2f} times ({new[figure]:.3f} ms against {old[figure]:.3f})")


def report_growth(perigee: Path, folder: Path) -> None:
    few, many = compare(perigee, folder, "churn", 600, (1,), (1, "--set", "count=200000"))
    show("Spawning and destroying among 200,000 bodies against 1,000", many, few)
    few, many = compare(perigee, folder, "particles", 60, (2,), (2, "--set", "count=200000"))
    print(f"200,000 particles against 20,000, for each: {many['tick_ms'] / few['tick_ms'] / 10:.2f} times the time")


def report_bystanders(perigee: Path, folder: Path) -> None:
    kinds = ["sleepers", "tiles"]
    alone, *others = compare(perigee, folder, "bystanders", 2000, (1,), *((1, "--set", f"{k}=100000") for k in kinds))
    for kind, stats in zip(kinds, others):
        show(f"1,000 moving bodies beside 100,000 {kind}, against alone", stats, alone)


def report_threads(perigee: Path, folder: Path) -> None:
    cores = os.cpu_count() or 1
    one, several = compare(perigee, folder, "bystanders", 20000, *((n, "--set", "movers=50") for n in (1, cores)))
    show(f"50 bodies on {cores} threads against 1", several, one)
    show("  in processor time", several, one, "processor_ms")
    fitting, crowded = compare(perigee, folder, "large_pyramid", 300, (cores,), (4 * cores,))
    show(f"large_pyramid on {4 * cores} threads against {cores}", crowded, fitting)


def report(perigee: Path, folder: Path) -> None:
    for part in report_growth, report_bystanders, report_threads:
        part(perigee, folder)
