"""A greedy walk towards the goal, which backs up when stuck and tries no cell twice.

It tallies every block exactly, so any route that it finds is legal. Finding none proves nothing.
It costs one pass over the maze at most, and usually little more than the route's length.
"""

from librt.vecs import vec
from mypy_extensions import i32, i64

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.blocks import Blocks
from treadlight.puzzles.draft import ICE, MOUNTAIN
from treadlight.puzzles.grid import IceMaze
from treadlight.puzzles.ints import IntList
from treadlight.puzzles.moves import offset, spell
from treadlight.search.ice.distances import FAR


def dive(maze: IceMaze, blocks: Blocks, distances: vec[i32], may_detour: bool, attempt: Attempt) -> None:
    """Offer the route, if one turns up. Tried cells are struck out of `distances`."""
    cells = maze.cells
    stride = maze.stride
    goal = maze.goal
    shortest = i64(distances[maze.start])
    route = IntList(attempt)
    route.push(maze.start)
    distances[maze.start] = FAR
    while route.size and route.last() != goal:
        attempt.spend(1)
        cell = route.last()
        best = cell
        best_rank = 2 * (shortest - route.size + 1)
        if may_detour:
            best_rank = 2 * FAR
        for direction in range(4):
            neighbour = cell + offset(direction, stride)
            rank = 2 * i64(distances[neighbour]) + i64(cells[neighbour] == ICE)  # spare the ice in a tie
            if rank < best_rank:
                best = neighbour
                best_rank = rank
        distances[best] = FAR
        if best == cell:
            blocks.take_back(route.pop())
        elif cells[best] != MOUNTAIN and blocks.step_on(best):
            route.push(best)
    if route.size:
        attempt.offer(spell(route), route.size - 1)
    while route.size and not attempt.is_settled():  # leave the tally clean for what follows
        blocks.take_back(route.pop())
