"""Be Wary of Roses: the path flow, on only those arcs that a route within K can use.

K starts at the weighted bound and rises. A route that the model leaves out has a walker with K + 1
roses or more, so if the model has no route within K, the answer is at least K + 1.
"""

import numpy as np

from treadlight.models.network import Ints, Network
from treadlight.models.reduced import Modeller, ReducedModel
from treadlight.models.roses.clearings import ContractedGarden
from treadlight.models.roses.thinning import thinned
from treadlight.models.roses.walkers import OUTSIDE, loads_on
from treadlight.models.roses.weighted import WeightedBounds
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.replay import replay


def solve_garden(grid: Grid, modeller: Modeller) -> None:
    attempt, tuning = modeller.attempt, modeller.tuning
    garden = ContractedGarden(grid)
    bounds = WeightedBounds(garden.network, garden.masks, attempt)
    is_tight = False
    while not attempt.is_settled():
        limit = int(attempt.bound)
        is_large = len(bounds.network) > tuning.large_garden or (bounds.least <= limit).sum() > tuning.small_model
        if is_large and not is_tight:
            # A route that meets the bound is optimal on any arcs, so a narrow band comes first.
            band, is_tight = bounds.tighten(may_drop_arcs=True), True
            _solve_on(bounds.network.only(band), garden, modeller, grid.width**2, may_give_up=True)
            continue
        network = bounds.network.only(bounds.within(limit, tuning)[0])
        if tuning.thick_garden < len(network) <= tuning.large_garden:
            network = thinned(network, garden.masks, attempt)
        if len(network) > tuning.small_model:
            _solve_by_exit(network, bounds, garden, modeller)
        else:
            # A route of K + 1 would be final too, and a small model can afford to look for one.
            _solve_on(network, garden, modeller, min(limit + 1, attempt.value - 1))
        attempt.prove(min(limit + 1, attempt.value))


def _solve_by_exit(network: Network, bounds: WeightedBounds, garden: ContractedGarden, modeller: Modeller) -> None:
    """Look for a route within the bound, briefly by each exit, and then to the end on all that is undecided.

    With one exit, the bounds and the LP can no longer blend routes that end far apart, so far fewer arcs are left.
    """
    attempt, limit = modeller.attempt, int(modeller.attempt.bound)
    inner, is_undecided = (network.heads != OUTSIDE).nonzero()[0], np.zeros(len(network), np.bool_)
    for way_out in (network.heads == OUTSIDE).nonzero()[0]:
        part = bounds.shave(network, np.sort(np.append(inner, way_out)), limit, modeller.tuning)
        if _solve_on(network.only(part), garden, modeller, limit, may_give_up=True) <= limit:
            is_undecided[part] = True
        if attempt.is_settled():
            return
    _solve_on(network.only(is_undecided), garden, modeller, limit)


def _solve_on(
    network: Network, garden: ContractedGarden, modeller: Modeller, highest: int, may_give_up: bool = False
) -> int:
    """Look for the best route on some arcs, up to `highest`. Gives the bound that was proved for those arcs."""
    model = ReducedModel(network, modeller.attempt)
    model.minimise_worst_walker(garden.masks, modeller.attempt.bound, highest)

    def walk(arcs: Ints) -> tuple[str, int]:
        moves = garden.moves(network.cells[arcs])
        # Spelling may cut a corner, and so do better than the model. To do worse is a fault, which `Solver` will see.
        return moves, min(int(loads_on(network.cells[arcs], garden.masks).max()), int(replay(garden.grid, moves)))

    return modeller.solve(model, walk, may_give_up=may_give_up)
