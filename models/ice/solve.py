"""Ice Maze: the path flow, on only those arcs that a route of at most L steps can use.

L starts at a distance that no route can beat, and widens until the model's optimum is proved for the whole maze.
"""

from functools import partial

import numpy as np

from treadlight.models.cells import steps_between
from treadlight.models.ice.blocks import PLAIN, Ice
from treadlight.models.ice.crossings import crossing_network, is_undominated, walk
from treadlight.models.ice.splitting import neighbourhoods, split
from treadlight.models.ice.window import Window
from treadlight.models.network import Network, route_network
from treadlight.models.reduced import Modeller, ReducedModel
from treadlight.puzzles.attempt import NO_ROUTE
from treadlight.puzzles.grid import IceMaze

_STEP = 1 << 32  # the cost of a step, beside which a small maze's tolls only break ties
_ICE_TOLL = 1 << 20  # for all that a block bears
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
        if len(window.network) > tuning.small_model:
            undominated = window.network.only(is_undominated(window.network, ice))
            window = Window(ice, undominated, modeller, window.left_out).within(limit)
        if tuning.large_model < len(window.network) <= tuning.huge_model:
            window.solve(may_give_up=True)  # where the LP is strong, this is quicker than splitting
        if not window.is_settled():
            window = _refined(window, limit)
        if not window.is_settled():
            window.solve()
        # All routes share one parity, so the limit moves in twos.
        limit = min(max(attempt.bound, limit + (limit - first) // 4 * 2), attempt.value - 2)


def _try_least_ice(maze: IceMaze, ice: Ice, modeller: Modeller) -> None:
    """Prove the distance that ignores melting, and try the routes of that length that ask least of the ice."""
    network = route_network(*steps_between(ice.bears_a_step, ice.bears_a_step, maze.stride), maze.start, maze.goal)
    # A cell's own number is the last tie-break, so that open ground does not widen the band.
    distances = network.distances(_STEP + _ICE_TOLL // ice.capacity[ice.block_of[network.cells]] + network.cells)
    if distances.shortest == np.inf:
        modeller.attempt.prove(NO_ROUTE)
        return
    modeller.attempt.prove(int(distances.shortest // _STEP))
    band = network.only(distances.through == distances.shortest)
    if not len(ice.broken_by(band.cells, band.lengths)):
        _solve_band(band, ice, modeller)


def _solve_band(band: Network, ice: Ice, modeller: Modeller) -> None:
    """A band holds a route or a few, each legal and as long as the bound, so the model is the flow alone."""
    modeller.solve(ReducedModel(band, modeller.attempt), partial(walk, ice, band))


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
        broken = ice.broken_by(network.cells[route], network.lengths[route])
        if not len(broken):
            _solve_band(network.only(np.isin(np.arange(len(network)), route)), ice, modeller)
            break
        watched = neighbourhoods(network, network.cells[route], broken, blame, ice)
        blame[np.concatenate([broken, watched[watched != PLAIN]])] *= 2
        if len(network) <= _MOST_GROWTH * len(smallest.network):
            network = split(network, watched, ice, modeller)
        if network is window.network:
            break
        window = Window(ice, network, modeller, window.left_out).within(limit)
        smallest = min(smallest, window, key=lambda seen: len(seen.network))
    return smallest
