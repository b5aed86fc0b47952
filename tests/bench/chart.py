"""Draws the ratios of a benchmark table as an SVG bar chart."""

COLORS = ["#3b7dd8", "#e08a2e", "#3ba55d", "#9a5fd0"]
WIDTH, LEFT, RIGHT, TOP, BAR, GAP = 700, 210, 50, 56, 14, 12


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def bar(x: float, y: float, width: float, color: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{BAR - 2}" fill="{color}"/>'


def draw(rows: list[dict[str, str]]) -> str:
    """Takes the rows that have a peer."""
    scenes = list(dict.fromkeys((row["scene"], row["peer"]) for row in rows))
    thread_counts = list(dict.fromkeys(row["threads"] for row in rows))
    colors = {threads: COLORS[index % len(COLORS)] for index, threads in enumerate(thread_counts)}
    unit = (WIDTH - LEFT - RIGHT) / max([1, *(float(row["ratio"]) for row in rows)])
    marks = [text(12, 22, "Perigee's speed, in multiples of its peer's")]
    for index, (threads, color) in enumerate(colors.items()):
        x = WIDTH - 100 * (len(colors) - index)
        marks += [bar(x, 12, BAR, color), text(x + BAR + 5, 22, f"{threads} thread{'s' * (threads != '1')}")]
    y = TOP
    for scene, peer in scenes:
        own = [row for row in rows if row["scene"] == scene]
        marks.append(text(LEFT - 8, y + len(own) * BAR / 2 + 3, f"{scene} ({peer})", "end"))
        for row in own:
            length = float(row["ratio"]) * unit
            marks += [bar(LEFT, y, length, colors[row["threads"]]), text(LEFT + length + 5, y + BAR - 3, row["ratio"])]
            y += BAR
        y += GAP
    marks.append(f'<path d="M{LEFT + unit:.0f} {TOP - 8}V{y - GAP + 6}" stroke="#222" stroke-dasharray="4 3"/>')
    marks.append(text(LEFT + unit, TOP - 12, "the peer", "middle"))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + 4}" '
            'font-family="sans-serif" font-size="13" fill="#222">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *marks,
            "</svg>\n",
        ]
    )
