"""One scene in SVG: a headline, the grid with its route, and a legend."""

import io
from collections import deque
from itertools import groupby
from typing import NamedTuple

from treadlight.pictures.colours import BLUE, GREEN, INK, STONE, VERMILION, WHITE
from treadlight.pictures.facts import CrossedIce, Scene, Walker, walkers
from treadlight.pictures.terrain import PIXEL_COLOURS, is_small, terrain, tiled
from treadlight.puzzles.draft import ROSE
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.puzzles.replay import walk
from treadlight.puzzles.words import counted

_ROUTE = VERMILION
_WALKER_COLOURS = BLUE, VERMILION, GREEN, INK  # each walker is also named where it leaves the garden
_STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}

_LARGEST_CELL = 32
_SMALLEST_LABELLED_CELL = 26  # a label is about this wide, and would hide the route on smaller cells
_BOARD = 640
_MARGIN = 36
_TOP = 68
_LEGEND_WIDTH = 270
_LEGEND_LINE = 26


class Figure(NamedTuple):
    markup: str
    width: int
    height: int


def figure(scene: Scene) -> Figure:
    board = _Board(scene.grid)
    if isinstance(scene.grid, IceMaze):
        board.draw_maze(scene.grid, scene.moves, scene.melt_rule)
    else:
        board.draw_garden(walkers(scene))
    width, height = board.scale * scene.grid.width, board.scale * scene.grid.height
    legend = "".join(
        f'<g transform="translate({width + _MARGIN + 8:g} {line * _LEGEND_LINE})">{swatch}'
        f'<text x="32" y="15">{text}</text></g>\n'
        for line, (swatch, text) in enumerate(board.legend)
    )
    markup = (
        f'<text x="{_MARGIN}" y="30" font-size="17" font-weight="bold">{scene.title}</text>\n'
        f'<g transform="translate({_MARGIN} {_TOP})">\n{"".join(board.layers)}\n{legend}</g>\n'
    )
    full_width = max(round(width) + 2 * _MARGIN + _LEGEND_WIDTH, 10 * len(scene.title) + _MARGIN)
    return Figure(markup, full_width, _TOP + max(round(height), len(board.legend) * _LEGEND_LINE) + _MARGIN)


class _Board:
    """Collects the layers of a grid's picture, in pixels, and a legend line for each."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        fit = _BOARD / grid.side
        self.scale = min(_LARGEST_CELL, int(fit)) if is_small(grid) else fit
        self._line_width = max(2.0, self.scale / 8)
        self.layers: list[str] = []
        self.legend: list[tuple[str, str]] = []

    def draw_maze(self, maze: IceMaze, moves: str | None, melt_rule: dict[int, int] | None) -> None:
        ice = None if moves is None else CrossedIce(maze, moves, melt_rule)
        self._draw_terrain([cell for cell, _ in ice.cells()] if ice and is_small(maze) else [])
        self._explain_terrain("#", "mountain", "mountain")
        self._explain_terrain("X", "ice", "ice")
        if ice is not None and moves is not None:
            self.layers.append(self._route(moves, _ROUTE, (0, 0)))
            self._draw_crossings(ice)
            self.legend.append((f'<path d="M0 10h20" stroke="{_ROUTE}" stroke-width="4"/>', "route"))
        self._draw_landmark(maze.start, "S", "start")
        self._draw_landmark(maze.goal, "G", "goal")

    def draw_garden(self, party: list[Walker]) -> None:
        self._draw_terrain([])
        self._explain_terrain("R", "rose", "rose")
        for turns, walker in enumerate(party):
            self._draw_walker(walker, turns)
        if party and is_small(self._grid):
            self.legend.append((_ring(10, 10, 7, INK, 2), "trampled"))
        self._draw_landmark(self._grid.start, "P", "plinth")

    def _draw_terrain(self, crossed_cells: list[int]) -> None:
        grid = self._grid
        self.layers.append(f'<g transform="scale({self.scale:g})">{terrain(grid, crossed_cells)}</g>')
        frame = f'width="{self.scale * grid.width:g}" height="{self.scale * grid.height:g}"'
        self.layers.append(f'<rect {frame} fill="none" stroke="{STONE}"/>')

    def _explain_terrain(self, letter: str, tile: str, text: str) -> None:
        if is_small(self._grid):
            self.legend.append((f'<g transform="scale(20)">{tiled(tile, "M0 0h1v1H0z")}</g>', text))
        else:
            self.legend.append((f'<rect width="20" height="20" fill="{PIXEL_COLOURS[letter]}"/>', text))

    def _draw_crossings(self, ice: CrossedIce) -> None:
        if not ice.count:
            return
        if is_small(self._grid):
            self._explain_terrain("X", "crossed", "a block that the route crosses")
        if self.scale < _SMALLEST_LABELLED_CELL:
            full = sum(crossing.used == crossing.capacity for crossing in ice.crossings())
            self.legend.append(("", f"{counted(ice.count, 'block')} crossed, {full:,} in full"))
            return
        for crossing in ice.crossings():
            self.layers.append(_badge(*self._centre(crossing.first_cell), f"{crossing.used}/{crossing.capacity}"))
        self.legend.append((_badge(10, 10, "1/2"), "its steps used / its capacity"))

    def _draw_walker(self, walker: Walker, turns: int) -> None:
        colour, letter = _WALKER_COLOURS[turns], "NESW"[turns]
        # Each keeps to its own corner of the cells, so that shared stretches stay visible.
        shift = self.scale / 12
        nudge = [(shift, -shift), (shift, shift), (-shift, shift), (-shift, -shift)][turns]
        self.layers.append(self._route(walker.moves, colour, nudge))
        if is_small(self._grid):
            for cell in walk(self._grid, walker.moves, 0):
                if self._grid.cells[cell] == ROSE:
                    self.layers.append(_ring(*self._centre(cell), 0.36 * self.scale, colour, self._line_width / 2))
        x, y = self._centre(deque(walk(self._grid, walker.moves, 0), maxlen=2)[0])  # the last cell in the garden
        across, down = _STEPS[walker.moves[-1]]
        reach = self.scale / 2 + 14
        self.layers.append(_disc(x + across * reach + nudge[0], y + down * reach + nudge[1], 10, colour, letter))
        text = f"facing {walker.name}: {walker.load}"
        text = f'<tspan font-weight="bold">{text}</tspan>' if text.endswith("worst") else text
        self.legend.append((_disc(10, 10, 10, colour, letter), text))

    def _draw_landmark(self, cell: int, letter: str, text: str) -> None:
        self.layers.append(_disc(*self._centre(cell), max(8, 0.36 * self.scale), WHITE, letter))
        self.legend.append((_disc(10, 10, 9, WHITE, letter), text))

    def _route(self, moves: str, colour: str, nudge: tuple[float, float]) -> str:
        x, y = self._centre(self._grid.start)
        strokes = io.StringIO()
        for move, run in groupby(moves):
            length = len(list(run))
            strokes.write(f"l{_STEPS[move][0] * length} {_STEPS[move][1] * length}")
        place = f"translate({x + nudge[0]:g} {y + nudge[1]:g}) scale({self.scale:g})"
        pen = f'fill="none" stroke="{colour}" stroke-width="{self._line_width / self.scale:g}"'
        return f'<path transform="{place}" d="M0 0{strokes.getvalue()}" {pen}/>'

    def _centre(self, cell: int) -> tuple[float, float]:
        row, column = self._grid.position(cell)
        return (column + 0.5) * self.scale, (row + 0.5) * self.scale


def _ring(x: float, y: float, radius: float, colour: str, width: float) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'


def _disc(x: float, y: float, radius: float, fill: str, letter: str) -> str:
    edge, ink = (INK, INK) if fill == WHITE else (fill, WHITE)
    disc = f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}" stroke="{edge}" stroke-width="1.5"/>'
    return disc + _label(x, y, letter, 12, ink)


def _badge(x: float, y: float, text: str) -> str:
    half = 3 * len(text) + 3
    place = f'x="{x - half:g}" y="{y - 7.5:g}" width="{2 * half}" height="15"'
    return f'<rect {place} rx="5" fill="{WHITE}" stroke="{_ROUTE}"/>' + _label(x, y, text, 10, INK)


def _label(x: float, y: float, text: str, size: int, ink: str) -> str:
    style = f'font-size="{size}" font-weight="bold" text-anchor="middle" fill="{ink}"'
    return f'<text x="{x:g}" y="{y + 0.36 * size:g}" {style}>{text}</text>'
