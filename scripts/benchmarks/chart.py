"""Draws the results of a race as a bar chart in SVG."""

from __future__ import annotations

import math
from collections.abc import Sequence

from .race import Result

WIDTH, LEFT, RIGHT, TOP, ROW = 720, 170, 60, 56, 22
COLOURS = {"cpu": "#2a6fb0", "wall": "#b86e1e"}


def draw(results: Sequence[Result], peer: str) -> str:
    """The scale is logarithmic, and the bars start at 1, where both servers cost the same."""
    decades = max(1, math.ceil(math.log10(max(result.ratio for result in results))))
    bottom = TOP + ROW * len(results)

    def x(ratio: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * math.log10(max(ratio, 1)) / decades

    def text(left: float, top: float, words: str, attributes: str = "") -> str:
        return f'<text x="{left:.0f}" y="{top:.0f}" {attributes}>{words}</text>'

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 30}" font-family="sans-serif"'
        ' font-size="13"><rect width="100%" height="100%" fill="white"/>',
        text(LEFT, 20, f"How many times cheaper than {peer}", 'font-weight="bold" font-size="15"'),
        text(LEFT, 40, "server CPU", f'fill="{COLOURS["cpu"]}"'),
        text(LEFT + 100, 40, "elapsed time", f'fill="{COLOURS["wall"]}"'),
    ]
    for tick in (10**decade for decade in range(decades + 1)):
        parts.append(f'<path d="M{x(tick):.0f} {TOP - 4}V{bottom}" stroke="#ccc"/>')
        parts.append(text(x(tick), bottom + 18, f"{tick}x", 'text-anchor="middle" fill="#555"'))
    for row, result in enumerate(results):
        top, end, colour = TOP + ROW * row, x(result.ratio), COLOURS[result.workload.measure]
        parts.append(text(LEFT - 8, top + 13, result.workload.name, 'text-anchor="end"'))
        parts.append(f'<rect x="{LEFT}" y="{top}" width="{end - LEFT:.0f}" height="{ROW - 5}" fill="{colour}"/>')
        parts.append(text(end + 5, top + 13, f"{result.ratio:.1f}x"))
    return "\n".join([*parts, "</svg>\n"])
