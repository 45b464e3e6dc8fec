"""Quantities of a solved grid that someone might size an array, a key or a table by."""

from itertools import pairwise

from treadlight import Result, solve
from treadlight.crosscheck.grids.edits import thawed
from treadlight.puzzles.draft import ICE
from treadlight.puzzles.replay import cross_maze, roses_trampled, walk

# The quantities whose records share a test of a suite.
EXTREME_TESTS = {
    "ice": {
        "most-returns": ("returns",),
        "most-blocks-crossed": ("blocks-crossed", "spent-blocks"),
        "most-steps": ("steps", "detour"),
        "most-blocks": ("blocks", "bearing-blocks"),
        "most-steps-on-ice": ("steps-on-a-block", "block-size", "steps-on-ice"),
    },
    "roses": {
        "most-imbalance": ("imbalance",),
        "most-moves": ("moves", "steps-back"),
        "most-roses": ("answer", "trampled", "roses-spared"),
    },
}


def measures(result: Result) -> dict[str, int]:
    return _of_a_maze(result) if result.puzzle == "ice" else _of_a_garden(result)


def _of_a_maze(result: Result) -> dict[str, int]:
    maze, moves, cells = result.grid, result.moves, result.grid.cells
    blocks = cross_maze(maze, moves)
    numbers = {blocks.at(cell) for cell, letter in enumerate(cells) if letter == ICE}
    capacities = [blocks.capacity[block] for block in numbers]
    used = [blocks.used[block] for block in numbers]
    entries = sum(cells[here] != ICE == cells[there] for here, there in pairwise(walk(maze, moves, 0)))
    crossed = sum(map(bool, used))
    return {
        "steps": len(moves),
        "detour": len(moves) - solve(thawed(maze)).value,  # the steps that melting adds
        "blocks": len(numbers),
        "bearing-blocks": sum(map(bool, capacities)),
        "block-size": 2 * max(capacities, default=0),
        "steps-on-a-block": max(used, default=0),
        "steps-on-ice": sum(used),
        "blocks-crossed": crossed,
        "returns": entries - crossed,  # to a block that the route had left
        "spent-blocks": sum(0 < steps == capacity for steps, capacity in zip(used, capacities, strict=True)),
    }


def _of_a_garden(result: Result) -> dict[str, int]:
    garden, moves = result.grid, result.moves
    loads = [roses_trampled(garden, moves, walker) for walker in range(4)]
    return {
        "answer": max(loads),
        "moves": len(moves),
        "steps-back": moves.count("SWNE"["NESW".index(moves[-1])]),
        "imbalance": max(loads) - min(loads),
        "trampled": sum(loads),
        # Many roses and yet a low answer: few routes are optimal, and a careless search misses them.
        "roses-spared": garden.cells.count(b"R") // (max(loads) + 1),
    }
