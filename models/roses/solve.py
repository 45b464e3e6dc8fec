"""Be Wary of Roses: the path flow, on only those arcs that a route within K can use.

K starts at the weighted bound and rises. A route that the model leaves out has a walker with K + 1
roses or more, so if the model has no route within K, the answer is at least K + 1.
"""

import numpy as np

from treadlight.models.network import Network
from treadlight.models.reduced import Modeller
from treadlight.models.roses.clearings import ContractedGarden
from treadlight.models.roses.model import solve_on, solve_on_band
from treadlight.models.roses.splitting import is_decided_by_splitting
from treadlight.models.roses.thinning import thinned
from treadlight.models.roses.walkers import OUTSIDE
from treadlight.models.roses.weighted import WeightedBounds
from treadlight.puzzles.grid import Grid


def solve_garden(grid: Grid, modeller: Modeller) -> None:
    attempt, tuning = modeller.attempt, modeller.tuning
    garden = ContractedGarden(grid, attempt)
    bounds = WeightedBounds(garden.network, garden.masks, attempt)
    is_tight = False
    while not attempt.is_settled():
        limit = int(attempt.bound)
        is_large = len(bounds.network) > tuning.large_garden or (bounds.least <= limit).sum() > tuning.small_model
        if is_large and not is_tight:
            band, is_tight = bounds.tighten(may_drop_arcs=True), True
            solve_on_band(bounds.network, band, garden, modeller)
            continue
        network = bounds.network.only(bounds.within(limit, tuning).arcs)
        if tuning.thick_garden < len(network) <= tuning.large_garden:
            network = thinned(network, garden.masks, attempt)
        if len(network) <= tuning.small_model:
            # A route of K + 1 would be final too, and a small model can afford to look for one.
            solve_on(network, garden, modeller, min(limit + 1, attempt.value - 1))
        elif not is_decided_by_splitting(network, garden, modeller):
            _solve_by_exit(network, bounds, garden, modeller)
        attempt.prove(min(limit + 1, attempt.value))


def _solve_by_exit(network: Network, bounds: WeightedBounds, garden: ContractedGarden, modeller: Modeller) -> None:
    """Look for a route within the bound by each exit, and then to the end on all that is undecided.

    With one exit, the bounds and the LP can no longer blend routes that end far apart, so far fewer arcs are left.
    """
    attempt, limit = modeller.attempt, int(modeller.attempt.bound)
    inner, is_undecided = (network.heads != OUTSIDE).nonzero()[0], np.zeros(len(network), np.bool_)
    for way_out in (network.heads == OUTSIDE).nonzero()[0]:
        part = bounds.shave(network, np.sort(np.append(inner, way_out)), limit, modeller.tuning)
        if not is_decided_by_splitting(network.only(part), garden, modeller):
            is_undecided[part] = True
        if attempt.is_settled():
            return
    solve_on(network.only(is_undecided), garden, modeller, limit)
