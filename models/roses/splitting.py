"""Splits a garden's nodes by the roses that one walker has trampled, so that no route overloads that walker.

In a patterned garden, the bounds and the LP blend routes that each overload another walker, and a solver flounders
among them. After a split or two, either the routes that are left are balanced, or there are none.
"""

import numpy as np

from treadlight.models.counting import Count, split
from treadlight.models.network import Ints, Network
from treadlight.models.reduced import Modeller
from treadlight.models.roses.clearings import ContractedGarden
from treadlight.models.roses.model import solve_on, solve_on_band
from treadlight.models.roses.walkers import TRAMPLES
from treadlight.models.roses.weighted import WeightedBounds
from treadlight.puzzles.attempt import Attempt


def is_decided_by_splitting(network: Network, garden: ContractedGarden, modeller: Modeller) -> bool:
    """Whether a route within the bound was found on a shaved network, or it was proved to hold none.

    A walker who has been split is never overloaded again, so this ends after four splits at most.
    """
    attempt, tuning, limit = modeller.attempt, modeller.tuning, int(modeller.attempt.bound)
    while len(network):
        if len(network) <= tuning.large_model:
            if solve_on(network, garden, modeller, limit, may_give_up=True) > limit or attempt.is_settled():
                return True
        bounds = WeightedBounds(network, garden.masks, attempt, is_whole=False)
        if bounds.least.min() > limit:
            return True
        solve_on_band(network, bounds.tighten(may_drop_arcs=False) | bounds.varied_routes(), garden, modeller)
        if attempt.is_settled():
            return True
        if bounds.heaviest.max() <= limit:
            return False
        count = _roses_trampled(network, int(bounds.heaviest.argmax()), limit, garden.masks, attempt)
        refined = split(network, count, tuning.most_split_garden, attempt)
        if refined is None:
            return False
        network = refined.only(bounds.shave(refined, np.arange(len(refined)), limit, tuning))
    return True


def _roses_trampled(network: Network, walker: int, limit: int, masks: Ints, attempt: Attempt) -> Count:
    """It counts a walker's roses beyond the fewest that any route has at that node, for as long as `limit` allows."""
    roses = TRAMPLES[masks[network.cells], walker]
    distances = network.distances(roses, attempt)
    behind, ahead = (fewest.clip(max=limit + 1).astype(np.intp) for fewest in (distances.behind, distances.ahead))
    copies = (limit - behind - ahead).clip(0) + 1
    copies[network.sink_rank] = 1
    stays_inside = network.head_ranks != network.sink_rank
    adds = roses + behind[network.tail_ranks] - behind[network.head_ranks]
    return Count(copies, np.where(stays_inside, adds, 0), carries=stays_inside)
