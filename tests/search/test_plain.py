"""The plain search against the rules read literally: every simple path, tried in full."""

import networkx as nx
import pytest

from support import drawn, random_grids
from treadlight import RouteError, solve
from treadlight.puzzles.replay import replay

LETTERS = {(-1, 0): "N", (0, 1): "E", (1, 0): "S", (0, -1): "W"}


def best_of_every_path(grid, ends, last_move=""):
    graph = nx.grid_2d_graph(grid.height, grid.width)
    values = []
    for path in nx.all_simple_paths(graph, grid.position(grid.start), ends):
        moves = "".join(LETTERS[y - before[0], x - before[1]] for before, (y, x) in nx.utils.pairwise(path))
        try:
            values.append(replay(grid, moves + last_move))
        except RouteError:
            continue
    return min(values, default=None)


def test_mazes():
    for maze in random_grids("ice", 150, [3, 4]):
        assert solve(maze, "search-plain").value == best_of_every_path(maze, [maze.position(maze.goal)]), maze


def test_gardens():
    north_side = [(0, column) for column in range(5)]
    for garden in random_grids("roses", 2, [5]):
        assert solve(garden, "search-plain").value == best_of_every_path(garden, north_side, "N"), garden


@pytest.mark.parametrize(("puzzle", "family"), [("ice", "floes"), ("roses", "dense")])
@pytest.mark.parametrize(("limit", "words"), [({"time_limit": 1e-6}, "time"), ({"memory_limit": 3}, "memory")])
def test_a_limit_leaves_a_true_bound(puzzle, family, limit, words):
    grid = drawn(puzzle, family, 61)
    result = solve(grid, "search-plain", **limit)
    assert result.status == "unknown"
    assert words in result.limit
    assert 0 < result.bound <= solve(grid).value
