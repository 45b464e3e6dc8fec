"""SVG documents: of one figure, or of many in rows."""

import math
import pickle
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from treadlight.pictures.colours import INK, WHITE
from treadlight.pictures.facts import Scene, name_of, scene_of
from treadlight.pictures.figure import Figure, figure
from treadlight.pictures.terrain import PATTERNS
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.result import Result

_LARGEST_SIDE = 16_000  # pixels; viewers refuse much more, so a larger sheet is scaled down
_FIGURES_IN_ONE_COLUMN = 3


class Spool:
    """Figures that wait in a temporary file, since a sheet's layout depends on them all."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._count = 0

    def append(self, drawn: Figure) -> None:
        self._file.write(pickle.dumps(drawn))
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Figure]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))


class _Placed(NamedTuple):
    left: int
    top: int
    drawn: Figure


def svg_text(shown: Grid | Result) -> str:
    scene = scene_of(shown) if isinstance(shown, Result) else Scene(shown, name_of(shown))
    return "".join(sheet([figure(scene)]))


def sheet(figures: list[Figure] | Spool) -> Iterator[str]:
    """The pieces of a document: figures in reading order, on a sheet that is about square."""
    area = sum(drawn.width * drawn.height for drawn in figures)
    full_row = math.sqrt(area) if len(figures) > _FIGURES_IN_ONE_COLUMN else 0
    width = height = 1
    for left, top, drawn in _in_rows(figures, full_row):
        width, height = max(width, left + drawn.width), max(height, top + drawn.height)
    scale = min(1, _LARGEST_SIDE / max(width, height))
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{scale * width:.0f}" height="{scale * height:.0f}" '
        f'viewBox="0 0 {width} {height}" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}" stroke-linejoin="round">\n'
        f'<defs>{PATTERNS}</defs><rect width="{width}" height="{height}" fill="{WHITE}"/>\n'
    )
    for left, top, drawn in _in_rows(figures, full_row):
        yield f'<g transform="translate({left} {top})">\n{drawn.markup}</g>\n'
    yield "</svg>\n"


def _in_rows(figures: Iterable[Figure], full_row: float) -> Iterator[_Placed]:
    left = top = bottom = 0
    for drawn in figures:
        if left > full_row:
            left, top = 0, bottom
        yield _Placed(left, top, drawn)
        left += drawn.width
        bottom = max(bottom, top + drawn.height)
