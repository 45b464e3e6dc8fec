"""Ice Maze: the path flow, on only those arcs that a route of at most L steps can use.

L starts at a distance that no route can beat, and widens until the model's optimum is proved for the whole maze.
Slides and splitting strengthen that distance, but cost arcs, so neither is made until a route has broken some ice.
"""

import numpy as np

from treadlight.models.chains import chains_of
from treadlight.models.counting import split
from treadlight.models.engines.calls import require_room
from treadlight.models.ice.band import Band
from treadlight.models.ice.blocks import Ice
from treadlight.models.ice.crossings import crossing_network, step_network
from treadlight.models.ice.splitting import neighbourhoods, steps_borne
from treadlight.models.ice.window import Window
from treadlight.models.reduced import Modeller
from treadlight.puzzles.attempt import NO_ROUTE
from treadlight.puzzles.grid import IceMaze

_BYTES_PER_CELL = 100  # for a second network, while it is made from the first; measured
_BYTES_PER_ARC = 100  # for a window, and a search of it; measured
_MUCH_LARGER = 2  # times
_MOST_GROWTH = 20  # times the smallest network so far, beyond which splitting has failed


def solve_maze(maze: IceMaze, modeller: Modeller) -> None:
    attempt, tuning = modeller.attempt, modeller.tuning
    ice = Ice(maze)
    whole = Window(ice, step_network(ice), modeller)
    if not attempt.is_settled():
        _try_the_shortest_routes(_first_window(whole))
    if attempt.is_settled():
        return
    require_room(_BYTES_PER_CELL * len(maze.cells), attempt)
    network = crossing_network(whole.network, ice, tuning.most_slides, attempt)
    if network is not whole.network:
        del whole  # to make room
        whole = Window(ice, network, modeller)
    first = attempt.bound
    limit = first if len(network) > tuning.small_model else NO_ROUTE  # a small maze is solved in one go
    while not attempt.is_settled():
        _solve_within(limit, whole.within(limit))
        # All routes share one parity, so the limit moves in twos.
        limit = min(max(attempt.bound, limit + (limit - first) // 4 * 2), attempt.value - 2)


def _solve_within(limit: int, window: Window) -> None:
    """Find the optimum, or prove that it is over the limit."""
    attempt = window.modeller.attempt

    def is_open() -> bool:
        return attempt.bound <= limit and not attempt.is_settled()

    if _is_large(window):
        require_room(_BYTES_PER_ARC * len(window.network), attempt)
        _try_briefly(limit, window)
    if is_open():
        window = _refined(window, limit)
    if is_open():
        window.solve()


def _try_briefly(limit: int, window: Window) -> None:
    """Where the LP is strong, this is quicker than splitting. If slides make the model much larger, it goes without."""
    huge_model = window.modeller.tuning.huge_model
    if (window.network.lengths > 1).sum() > huge_model:
        steps = Window(window.ice, step_network(window.ice), window.modeller).within(limit)
        if _MUCH_LARGER * _variables(steps) < _variables(window):
            steps.solve(may_give_up=True)
            return
    if len(window.network) <= huge_model:
        window.solve(may_give_up=True)


def _variables(window: Window) -> int:
    return len(chains_of(window.network).tails)


def _is_in_a_small_maze(window: Window) -> bool:
    return len(window.ice.is_ice) <= window.modeller.tuning.small_maze


def _is_large(window: Window) -> bool:
    return not _is_in_a_small_maze(window) and len(window.network) > window.modeller.tuning.large_model


def _first_window(whole: Window) -> Window:
    """The shortest routes. A small maze that has only one gets the next shortest too, so that the solver chooses."""
    shortest = whole.modeller.attempt.bound
    window = whole.within(shortest)
    is_one_path = len(window.network) == shortest
    return whole.within(shortest + 2) if is_one_path and _is_in_a_small_maze(whole) else window


def _try_the_shortest_routes(window: Window) -> None:
    """Most mazes have a legal route that is as short as if nothing melted."""
    if _is_large(window):
        band = Band(window.ice, window.modeller)
        band.add_other_routes(window.network, band.add_shortest_route(window.network))
        band.solve(NO_ROUTE, may_give_up=True)
    else:
        window.solve(may_give_up=True)


def _refined(window: Window, limit: int) -> Window:
    """While the network is large, split the blocks that its shortest route breaks. Gives the smallest seen."""
    ice, modeller = window.ice, window.modeller
    smallest, band = window, Band(ice, modeller)
    while _is_large(window):
        network = window.network
        route = band.add_shortest_route(network)
        broken = ice.breaks(network.cells[route], network.lengths[route]).nonzero()[0]
        if not len(broken):
            band.add_other_routes(network, route)
            band.solve(modeller.attempt.bound, may_give_up=False)
            break
        watched = neighbourhoods(network, network.cells[route], broken, band.blame, ice, modeller.attempt)
        band.raise_blame(np.concatenate([broken, watched]))
        if not watched.any() or len(network) > _MOST_GROWTH * len(smallest.network):
            break
        refined = split(network, steps_borne(network, watched, ice), modeller.tuning.most_split_arcs, modeller.attempt)
        if refined is None:
            break
        window = Window(ice, refined, modeller, window.left_out).within(limit)
        smallest = min(smallest, window, key=lambda seen: len(seen.network))
    return smallest
