"""Draws a scene in text, a line at a time. Colour only repeats what the characters already say."""

import os
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO

from treadlight.pictures.facts import CrossedIce, Scene, Walker, scene_of, walkers
from treadlight.puzzles.draft import ROSE
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.puzzles.replay import walk
from treadlight.puzzles.result import Result
from treadlight.puzzles.words import counted

_ARROWS = {"N": "↑", "E": "→", "S": "↓", "W": "←"}
_BLOCK_NAMES = "abcdefhijkmnpqrtuwyz"  # none that looks like a landmark, ice or a digit
_GAP = 3

# A terminal's codes for styles and colours.
_FAINT, _MAGENTA, _CYAN = "2", "35", "36"
_BOLD_YELLOW, _BOLD_CYAN, _INVERSE, _INVERSE_MAGENTA = "1;33", "1;36", "1;7", "1;7;35"
_COLOURS = {
    ".": _FAINT,
    "X": _CYAN,
    "R": _MAGENTA,
    "*": _INVERSE_MAGENTA,
    **dict.fromkeys("SGP", _INVERSE),
    **dict.fromkeys(_BLOCK_NAMES, _BOLD_CYAN),
    **dict.fromkeys([*_ARROWS.values(), *"@NEW"], _BOLD_YELLOW),
}

type _Marks = Iterable[tuple[int, str]]  # cells and their characters; the last for a place wins


class Terminal:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._columns = max(shutil.get_terminal_size((110, 24)).columns, 20)
        wants_colour = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self._colours = {ord(mark): f"\x1b[{code}m{mark}\x1b[0m" for mark, code in _COLOURS.items() if wants_colour}

    def draw(self, result: Result) -> None:
        self._stream.writelines(self.lines(scene_of(result)))
        self._stream.flush()

    def lines(self, scene: Scene, one_walker: bool = False) -> Iterator[str]:
        """With `one_walker`, a garden is drawn only for its worst."""
        grid = scene.grid
        if isinstance(grid, IceMaze):
            lines = self._maze(grid, scene)
        else:
            party = walkers(scene)
            lines = self._garden(grid, [max(party, key=lambda walker: walker.roses)] if one_walker else party)
        return (f"{line}\n" for line in chain(textwrap.wrap(scene.title, self._columns), lines, [""]))

    def _maze(self, maze: IceMaze, scene: Scene) -> Iterator[str]:
        moves = scene.moves
        ice = None if moves is None else CrossedIce(maze, moves, scene.melt_rule)
        fits = 2 * maze.width <= self._columns
        if fits:
            letters = ((cell, _block_name(block)) for cell, block in (ice.cells() if ice else ()))
            yield from self._side_by_side([_full_size(maze, letters, moves or "")], 0)
        else:
            route = ((cell, "@") for cell in walk(maze, moves or "", 0))
            yield from self._overview(maze, chain(route, [(maze.start, "S"), (maze.goal, "G")]), "@ is the route")
        for crossing in ice.crossings() if ice else ():
            row, column = maze.position(crossing.first_cell)
            steps = f"{crossing.used} of {counted(crossing.capacity, 'step')}"
            yield f"block {_block_name(crossing.block) if fits else 'X'} (row {row + 1}, column {column + 1}): {steps}"

    def _garden(self, garden: Grid, party: list[Walker]) -> Iterator[str]:
        titles = [f"{walker.name}: {walker.load}" for walker in party]
        if 2 * garden.width > self._columns:
            paths = ((cell, walker.name[0].upper()) for walker in party for cell in walk(garden, walker.moves[:-1], 0))
            yield from self._overview(garden, chain(paths, [(garden.start, "P")]), "N, E, S and W are the walkers")
            yield from titles
            return
        if not party:
            yield from self._side_by_side([_full_size(garden, (), "")], 0)
            return
        width = max(2 * garden.width, *map(len, titles)) + _GAP
        abreast = next((count for count in (4, 2) if count * width <= self._columns + _GAP), 1)
        for first in range(0, len(party), abreast):
            yield "".join(title.ljust(width) for title in titles[first : first + abreast]).rstrip()
            panels = []
            for walker in party[first : first + abreast]:
                trampled = ((cell, "*") for cell in walk(garden, walker.moves, 0) if garden.cells[cell] == ROSE)
                panels.append(_full_size(garden, trampled, walker.moves))
            yield from self._side_by_side(panels, width)
        yield "* is a trampled rose"

    def _side_by_side(self, panels: list[Iterator[str]], width: int) -> Iterator[str]:
        for rows in zip(*panels, strict=True):
            yield "".join(row.ljust(width) for row in rows).rstrip().translate(self._colours)

    def _overview(self, grid: Grid, marks: _Marks, key: str) -> Iterator[str]:
        """Shrink a wide grid to the terminal, in which a character is about twice as tall as it is wide."""
        width, stride = grid.width, grid.stride
        across = -(-width // self._columns)
        down = 1 if across == 1 else 2 * across
        rows = [
            bytearray(grid.cells[start : start + width] if across == 1 else b"." * -(-width // across))
            for start in range(stride, (grid.height + 1) * stride, down * stride)
        ]
        for cell, mark in marks:
            rows[(cell // stride - 1) // down][cell % stride // across] = ord(mark)
        yield from (row.decode().translate(self._colours) for row in rows)
        scale = f"One character covers {across}x{down} cells; " if across > 1 else ""
        yield from textwrap.wrap(f"{scale}{key}.", self._columns)


def _full_size(grid: Grid, letters: _Marks, moves: str) -> Iterator[str]:
    """Two characters a cell: what it is, and where the route goes next."""
    text = bytearray(b" ") * (2 * len(grid.cells))
    text[::2] = grid.cells
    for cell, letter in letters:
        text[2 * cell] = ord(letter)
    for cell, move in zip(walk(grid, moves, 0), moves, strict=False):
        text[2 * cell + 1] = "NESW".index(move)
    starts = (2 * grid.cell_at(row, 0) for row in range(grid.height))
    arrows = dict(enumerate(_ARROWS.values()))
    return (text[start : start + 2 * grid.width].decode().translate(arrows) for start in starts)


def _block_name(block: int) -> str:
    return _BLOCK_NAMES[(block - 1) % len(_BLOCK_NAMES)]
