"""The plain search: the rules of both puzzles, and Dijkstra's algorithm over partial routes.

A partial route carries counts: its steps on each block of ice, or the roses that each walker has trampled.
Routes leave the queue in order of value, and no step lowers a value, so the first to reach an end is optimal.

It knows no estimate, symmetry or clearing, and shares no logic with the other backends, so it can check them.
Its time grows exponentially with the number of blocks.
"""

import heapq
from collections import defaultdict
from operator import add, le
from typing import NamedTuple

import networkx as nx

from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.grid import Grid

type Cell = tuple[int, int]  # row and column
type Counts = tuple[int, ...]

MOVES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
_BYTES_PER_ICE_CELL = 1000  # in the graph of the ice
_BYTES_PER_LABEL = 400  # besides its moves and counts


class MazeRules:
    """A block of `n` cells bears `n // 2` steps in the whole walk. A route is worth its number of steps."""

    touching: tuple[Cell, ...] = tuple(MOVES.values())  # ice that shares an edge is one block

    def __init__(self, grid: Grid, attempt: Attempt) -> None:
        self.rows = grid.rows
        self.start = next((y, row.index("S")) for y, row in enumerate(self.rows) if "S" in row)
        self.blocks = list(nx.connected_components(self.ice(attempt)))
        self.block_of = {cell: number for number, block in enumerate(self.blocks) for cell in block}
        self.zeros = (0,) * len(self.blocks)

    def ice(self, attempt: Attempt) -> nx.Graph[Cell]:
        attempt.claim(_BYTES_PER_ICE_CELL * sum(row.count("X") for row in self.rows))
        graph: nx.Graph[Cell] = nx.Graph()
        for y, row in enumerate(self.rows):
            attempt.spend(10 * len(row))
            for x in (x for x, letter in enumerate(row) if letter == "X"):
                beside = [(y + down, x + across) for down, across in self.touching]
                nx.add_star(graph, [(y, x), *(cell for cell in beside if self.letter(cell) == "X")])
        return graph

    def letter(self, cell: Cell) -> str:
        y, x = cell
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else "#"

    def capacity(self, cells: int) -> int:
        return cells // 2

    def step(self, counts: Counts, cell: Cell) -> Counts | None:
        """The counts after a step onto the cell, or None if that step is illegal."""
        if self.letter(cell) == "#":
            return None
        if self.letter(cell) != "X":
            return counts
        block = self.block_of[cell]
        if counts[block] + 1 > self.capacity(len(self.blocks[block])):
            return None
        return (*counts[:block], counts[block] + 1, *counts[block + 1 :])

    def value(self, moves: str, counts: Counts) -> int:
        return len(moves)

    def is_end(self, cell: Cell) -> bool:
        return self.letter(cell) == "G"


class GardenRules:
    """Four walkers follow the same moves, each a quarter turn from the last. A route is worth its worst walker."""

    def __init__(self, grid: Grid, attempt: Attempt) -> None:
        self.rows = grid.rows
        self.last = grid.width - 1
        self.start = self.last // 2, self.last // 2
        self.zeros = self.roses(self.start)

    def walkers(self, y: int, x: int) -> list[Cell]:
        """Where they all stand, given the one who faces north."""
        return [(y, x), (x, self.last - y), (self.last - y, self.last - x), (self.last - x, y)]

    def roses(self, cell: Cell) -> Counts:
        return tuple(int(self.rows[y][x] == "R") for y, x in self.walkers(*cell))

    def step(self, counts: Counts, cell: Cell) -> Counts | None:
        return counts if self.is_end(cell) else tuple(map(add, counts, self.roses(cell), strict=True))

    def value(self, moves: str, counts: Counts) -> int:
        return max(counts)

    def is_end(self, cell: Cell) -> bool:
        return -1 in cell or self.last + 1 in cell


class Label(NamedTuple):
    """A partial route. The queue sorts by these fields, so a label comes before any that it dominates."""

    value: int
    total: int  # of the counts
    moves: str
    cell: Cell
    counts: Counts

    def size_in_bytes(self) -> int:
        return _BYTES_PER_LABEL + len(self.moves) + 8 * len(self.counts)


def best_route(rules: MazeRules | GardenRules, attempt: Attempt) -> Label | None:
    """`attempt` hears of each bound, and raises `LimitReached` once too much time or memory has been used."""
    queue = [Label(0, 0, "", rules.start, rules.zeros)]
    reached: dict[Cell, list[Counts]] = defaultdict(list)
    while queue:
        label = heapq.heappop(queue)
        if rules.is_end(label.cell):
            return label
        attempt.prove(label.value)
        earlier = reached[label.cell]
        attempt.spend(10 + len(earlier) + len(label.counts))
        # An earlier route with no higher count can go on in every way that this one can, and is worth no more.
        if any(all(map(le, counts, label.counts, strict=True)) for counts in reversed(earlier)):
            attempt.claim(-label.size_in_bytes())
            continue
        earlier.append(label.counts)
        attempt.labels += 1
        for move, (down, across) in MOVES.items():
            moves, cell = label.moves + move, (label.cell[0] + down, label.cell[1] + across)
            counts = rules.step(label.counts, cell)
            if counts is not None and counts not in reached[cell]:
                extended = Label(rules.value(moves, counts), sum(counts), moves, cell, counts)
                attempt.claim(extended.size_in_bytes())
                heapq.heappush(queue, extended)
    return None


def search(grid: Grid, attempt: Attempt) -> None:
    rules = MazeRules(grid, attempt) if grid.puzzle == "ice" else GardenRules(grid, attempt)
    route = best_route(rules, attempt)
    if route is None:
        attempt.prove(NO_ROUTE)
    else:
        attempt.offer(route.moves, route.value)
        attempt.prove(route.value)
