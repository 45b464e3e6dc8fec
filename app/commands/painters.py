"""`--show` and `--svg`. Their modules load only when they are asked for."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TextIO

from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.result import Result

Painter = Callable[[Result], None]


def open_painters(screen: TextIO | None, svg: str | None, inputs: Sequence[str], until: ExitStack) -> list[Painter]:
    painters: list[Painter] = []
    if screen is not None:
        from treadlight.pictures.terminal import Terminal

        painters.append(Terminal(screen).draw)
    if svg is not None:
        painters.append(until.enter_context(_svg_file(svg, inputs)))
    return painters


@contextmanager
def _svg_file(path: str, inputs: Sequence[str]) -> Iterator[Painter]:
    """However the block ends, the file holds all that was drawn. Drawing nothing leaves an earlier picture alone."""
    from treadlight.commands.files import check_output, whole_file
    from treadlight.pictures.figure import Figure, figure
    from treadlight.pictures.svg import sheet

    check_output(path, inputs)
    # A forgotten name, as in `--svg *.in`, must not cost the user a file.
    if os.path.isfile(path) and os.path.getsize(path) and not path.lower().endswith(".svg"):
        raise UsageError(f"{path} exists and is not named .svg, so --svg will not replace it")
    figures: list[Figure] = []
    finished = False
    try:
        yield lambda result: figures.append(figure(result))
        finished = True
    finally:
        if finished or figures:
            with whole_file(path) as document:
                document.write(sheet(figures).encode())
