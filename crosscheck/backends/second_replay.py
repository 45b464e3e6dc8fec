"""Replays a route by the plain search's rules.

The usual replay takes its blocks from the fast search, since to flood them again would slow every answer. One fault
there could fool both, so a campaign replays the search's routes again here.
"""

from functools import lru_cache

from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.errors import BackendError
from treadlight.puzzles.grid import Grid
from treadlight.search.plain import MOVES, MazeRules

_MOST_CELLS = 11_000


@lru_cache(maxsize=16)  # each tuning tends to give the same route
def replay_plainly(maze: Grid, moves: str) -> None:
    if len(maze.cells) > _MOST_CELLS:
        return
    rules = _rules_of(maze)
    cell, counts = rules.start, rules.zeros
    for number, move in enumerate(moves, 1):
        cell = cell[0] + MOVES[move][0], cell[1] + MOVES[move][1]
        if (after := rules.step(counts, cell)) is None:
            raise BackendError(f"by the plain search's rules, move {number} of its route {moves} is illegal")
        counts = after


@lru_cache(maxsize=1)
def _rules_of(maze: Grid) -> MazeRules:
    return MazeRules(maze, Attempt(Limits(megabytes=float("inf"))))
