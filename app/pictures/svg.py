"""SVG documents: of one figure, or of many in rows."""

import math

from treadlight.pictures.figure import INK, Figure, figure
from treadlight.pictures.terrain import PATTERNS
from treadlight.puzzles.attempt import NO_ROUTE
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result

_LARGEST_SIDE = 16_000  # pixels; viewers refuse much more, so a larger sheet is scaled down
_FIGURES_IN_ONE_COLUMN = 3


def svg_text(shown: Grid | Result) -> str:
    return sheet([figure(shown if isinstance(shown, Result) else Result(shown, "", NO_ROUTE, 0, "", 0, None))])


def sheet(figures: list[Figure]) -> str:
    """Figures in reading order, on a sheet that is about square."""
    area = sum(drawn.width * drawn.height for drawn in figures)
    full_row = math.sqrt(area) if len(figures) > _FIGURES_IN_ONE_COLUMN else 0
    groups = []
    left = top = 0
    width = height = 1
    for drawn in figures:
        if left > full_row:
            left, top = 0, height
        groups.append(f'<g transform="translate({left} {top})">\n{drawn.markup}</g>\n')
        left += drawn.width
        width, height = max(width, left), max(height, top + drawn.height)
    scale = min(1, _LARGEST_SIDE / max(width, height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{scale * width:.0f}" height="{scale * height:.0f}" '
        f'viewBox="0 0 {width} {height}" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}" stroke-linejoin="round">\n'
        f'<defs>{PATTERNS}</defs><rect width="{width}" height="{height}" fill="#fff"/>\n{"".join(groups)}</svg>\n'
    )
