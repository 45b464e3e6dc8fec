"""Ice Maze: the path flow, on only those arcs that a route of at most L steps can use.

L starts at a distance that no route can beat, and widens until the model's optimum is proved for the whole maze.
"""

from functools import partial

import numpy as np

from treadlight.models.cells import steps_between
from treadlight.models.ice.blocks import PLAIN, Ice
from treadlight.models.ice.crossings import crossing_network, walk
from treadlight.models.ice.splitting import neighbourhoods, split
from treadlight.models.ice.window import Window
from treadlight.models.network import Ints, Network
from treadlight.models.reduced import Modeller, ReducedModel
from treadlight.puzzles.attempt import NO_ROUTE
from treadlight.puzzles.grid import IceMaze

_MOST_GROWTH = 20  # times the smallest network so far, beyond which splitting has failed


def solve_maze(maze: IceMaze, modeller: Modeller) -> None:
    attempt, tuning = modeller.attempt, modeller.tuning
    ice = Ice(maze)
    if len(maze.cells) <= tuning.small_maze:
        _try_least_ice(maze, ice, modeller)
        if attempt.is_settled():
            return
    whole = Window(ice, crossing_network(ice, tuning.most_slides, attempt), modeller)
    first = attempt.bound
    limit = first if len(whole.network) > tuning.small_model else NO_ROUTE  # a small maze is solved in one go
    while not attempt.is_settled():
        window = whole.within(limit)
        if tuning.large_model < len(window.network) <= tuning.huge_model:
            window.solve(may_give_up=True)  # where the LP is strong, this is quicker than splitting
        if not window.is_settled():
            window = _refined(window, limit)
        if not window.is_settled():
            window.solve()
        # All routes share one parity, so the limit moves in twos.
        limit = min(max(attempt.bound, limit + (limit - first) // 4 * 2), attempt.value - 2)


def _try_least_ice(maze: IceMaze, ice: Ice, modeller: Modeller) -> None:
    """Prove the distance that ignores melting, and try the route of that length that asks least of the ice."""
    network = Network(*steps_between(ice.bears_a_step, ice.bears_a_step, maze.stride), maze.start, maze.goal)
    tolls = 1 / len(maze.cells) / ice.capacity[ice.block_of[network.cells]]  # they come to less than a step
    route = network.cheapest_route(1 + tolls)
    modeller.attempt.prove(len(route) or NO_ROUTE)
    if len(route):
        _try_route(network, route, ice, modeller)


def _try_route(network: Network, route: Ints, ice: Ice, modeller: Modeller) -> Ints:
    """Gives the blocks that a route breaks. If there are none, the solver gets the flow on its arcs, in order."""
    broken = ice.broken_by(network.cells[route], network.lengths[route])
    if not len(broken):
        path = network.only(route)
        modeller.solve(ReducedModel(path, modeller.attempt), partial(walk, ice, path))
    return broken


def _refined(window: Window, limit: int) -> Window:
    """While the network is large, split the blocks that its shortest route breaks. Gives the smallest seen."""
    ice, modeller = window.ice, window.modeller
    smallest, blame = window, np.ones(len(ice.size))
    blame[PLAIN] = 0
    while modeller.tuning.large_model < len(window.network):
        network = window.network
        # These tolls come to less than a step. Ties go to the route that keeps off blocks that have broken before.
        tolls = blame / blame.max(initial=1) / (limit + 1)
        route = network.cheapest_route(network.lengths * (1 + tolls[ice.block_of[network.cells]]))
        broken = _try_route(network, route, ice, modeller)
        if not len(broken):
            break
        watched = neighbourhoods(network, network.cells[route], broken, blame, ice)
        blame[np.concatenate([broken, watched])] *= 2
        if len(network) <= _MOST_GROWTH * len(smallest.network):
            network = split(network, watched, ice, modeller)
        if network is window.network:
            break
        window = Window(ice, network, modeller, window.left_out).within(limit)
        smallest = min(smallest, window, key=lambda seen: len(seen.network))
    return smallest
