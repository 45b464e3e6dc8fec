"""`--show` and `--svg`. Their modules load only when they are asked for."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.result import Result

type Painter = Callable[[Result], None]


@contextmanager
def open_painters(screen: TextIO | None, svg: str | None, inputs: Sequence[str]) -> Iterator[list[Painter]]:
    """However the block ends, the file holds all that was drawn. Drawing nothing leaves an earlier picture alone."""
    painters: list[Painter] = []
    if screen is not None:
        from treadlight.pictures.terminal import Terminal

        painters.append(Terminal(screen).draw)
    if svg is None:
        yield painters
        return
    from tempfile import TemporaryFile

    from treadlight.commands.files import check_output, whole_file
    from treadlight.pictures.facts import scene_of
    from treadlight.pictures.figure import figure
    from treadlight.pictures.svg import Spool, sheet

    check_output(svg, inputs)
    # A forgotten name, as in `--svg *.in`, must not cost the user a file.
    if os.path.isfile(svg) and os.path.getsize(svg) and not svg.lower().endswith(".svg"):
        raise UsageError(f"{svg} exists and is not named .svg, so --svg will not replace it")
    with TemporaryFile() as file:
        figures = Spool(file)
        try:
            yield [*painters, lambda result: figures.append(figure(scene_of(result)))]
        finally:
            if figures or sys.exception() is None:
                with whole_file(svg) as document:
                    document.writelines(map(str.encode, sheet(figures)))
