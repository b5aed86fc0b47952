"""The headline figures of a benchmark table, one to a line."""

import statistics
from collections.abc import Iterator

Row = dict[str, str]

# A scene with fewer has too little work for a second thread.
MANY_BODIES = 2000


def label(row: Row) -> str:
    return f"{row['scene']}, --threads {row['threads']}"


def against_engine(rows: list[Row], peer: str) -> Iterator[str]:
    own = [row for row in rows if row["peer"] == peer]
    if own:
        mean = statistics.geometric_mean(float(row["ratio"]) for row in own)
        worst = min(own, key=lambda row: float(row["ratio"]))
        yield f"Physics against {peer}: geometric mean {mean:.2f}; worst {worst['ratio']} ({label(worst)})"


def swarms(rows: list[Row]) -> Iterator[str]:
    for row in rows:
        if row["scene"].startswith("swarm"):
            slowest = float(row["slowest tick, ms"]) / float(row["ours, ms"])
            against = f"{row['ratio']} times LÖVE's speed; " if row["peer"] != "-" else ""
            yield f"A tick of {label(row)}: {against}the slowest takes {slowest:.1f} times the mean"


def second_thread(rows: list[Row]) -> Iterator[str]:
    alone = {row["scene"]: float(row["physics, ms"]) for row in rows if row["threads"] == "1"}
    gains = {
        row["scene"]: alone[row["scene"]] / float(row["physics, ms"])
        for row in rows
        if row["threads"] == "2" and row["scene"] in alone and int(row["awake"]) > MANY_BODIES
    }
    if gains:
        listed = ", ".join(f"{gain:.2f} ({scene})" for scene, gain in sorted(gains.items(), key=lambda item: item[1]))
        yield f"The physics' gain from a second thread: {listed}"


def memory(rows: list[Row]) -> Iterator[str]:
    # A peer that is too small to measure has no number.
    measured = [row for row in rows if row["peer's MB"][0].isdigit()]
    shares = {label(row): float(row["engine MB"]) / float(row["peer's MB"]) for row in measured}
    if shares:
        worst = max(shares, key=shares.__getitem__)
        yield f"The engine's memory against the peer's whole process: at worst {shares[worst]:.2f} ({worst})"


def summarize(rows: list[Row]) -> list[str]:
    return [
        *against_engine(rows, "Box2D"),
        *against_engine(rows, "Box3D"),
        *swarms(rows),
        *second_thread(rows),
        *memory(rows),
    ]
