"""An SVG document that holds one figure for each result, one below another."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from treadlight.pictures.figure import DEFINITIONS, INK, figure
from treadlight.puzzles.result import Result

_CLOSING = "</svg>\n"


def svg_text(result: Result) -> str:
    drawn = figure(result)
    return _opening(drawn.width, drawn.height) + drawn.markup + _CLOSING


@contextmanager
def svg_file(path: str) -> Iterator[Callable[[Result], None]]:
    """Gives a function that adds a result. However the block ends, the file holds all that were added."""
    width = height = 0
    open(path, "a").close()  # refuse a bad path now, not after the solving

    with tempfile.TemporaryFile("w+", encoding="utf-8") as figures:

        def add(result: Result) -> None:
            nonlocal width, height
            drawn = figure(result)
            figures.write(f'<g transform="translate(0 {height})">\n{drawn.markup}</g>\n')
            width, height = max(width, drawn.width), height + drawn.height

        def write_document() -> None:
            figures.seek(0)
            with open(path, "w", encoding="utf-8") as document:
                document.write(_opening(max(width, 1), max(height, 1)))
                shutil.copyfileobj(figures, document)
                document.write(_CLOSING)

        try:
            yield add
        except BaseException:
            if height:  # a run that drew nothing leaves an earlier picture alone
                write_document()
            raise
        write_document()


def _opening(width: int, height: int) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}" stroke-linejoin="round">\n'
        f'{DEFINITIONS}<rect width="{width}" height="{height}" fill="#fff"/>\n'
    )
