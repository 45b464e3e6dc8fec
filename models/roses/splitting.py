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
from treadlight.models.roses.walkers import TRAMPLES, WALKERS
from treadlight.models.roses.weighted import WeightedBounds
from treadlight.puzzles.attempt import Attempt

_MOST_GROWTH = 8  # times the first network, beyond which splitting has failed
_TRIAL_WEIGHTINGS = 12  # enough to tell whether shaving will shrink a split network


def is_decided_by_splitting(network: Network, garden: ContractedGarden, modeller: Modeller) -> bool:
    """Whether a route within the bound was found on a shaved network, or it was proved to hold none.

    A walker who has been split is never overloaded again, so this ends after four splits at most.
    """
    attempt, tuning, limit = modeller.attempt, modeller.tuning, int(modeller.attempt.bound)
    most_arcs, unsplit = _MOST_GROWTH * len(network), set(range(WALKERS))
    while len(network):
        is_modest = len(network) <= tuning.large_model
        if is_modest and solve_on(network, garden, modeller, limit, may_give_up=True) > limit:
            return True
        if attempt.is_settled():
            return True
        bounds = WeightedBounds(network, garden.masks, attempt, is_whole=False)
        if bounds.least.min() > limit:
            return True
        solve_on_band(network, bounds.tighten(may_drop_arcs=False) | bounds.varied_routes(), garden, modeller)
        if attempt.is_settled() or bounds.heaviest.max() <= limit:
            return attempt.is_settled()
        walker = int(bounds.heaviest.argmax())
        assert walker in unsplit, "a walker is overloaded after its split"
        unsplit.remove(walker)
        count = _roses_trampled(network, walker, limit, garden.masks, attempt)
        refined = split(network, count, tuning.most_split_garden, attempt)
        if refined is None or (refined := _shaved(refined, most_arcs, garden.masks, modeller)) is None:
            return False
        network = refined
    return True


def _shaved(network: Network, most_arcs: int, masks: Ints, modeller: Modeller) -> Network | None:
    """A split network has best weights of its own. None if a short trial of shaving leaves too many arcs."""
    attempt, tuning, limit = modeller.attempt, modeller.tuning, int(modeller.attempt.bound)
    network = network.only(WeightedBounds(network, masks, attempt, is_whole=False).least <= limit)
    if not len(network):
        return network
    bounds = WeightedBounds(network, masks, attempt, is_whole=False)
    bounds.tighten(may_drop_arcs=False)
    arcs = bounds.shave(network, (bounds.least <= limit).nonzero()[0], limit, tuning, _TRIAL_WEIGHTINGS)
    return network.only(bounds.shave(network, arcs, limit, tuning)) if len(arcs) <= most_arcs else None


def _roses_trampled(network: Network, walker: int, limit: int, masks: Ints, attempt: Attempt) -> Count:
    """It counts a walker's roses beyond the fewest that any route has at that node, for as long as `limit` allows."""
    roses = TRAMPLES[masks[network.cells], walker]
    distances = network.distances(roses, attempt)
    behind, ahead = (fewest.clip(max=limit + 1).astype(np.intp) for fewest in (distances.behind, distances.ahead))
    copies = (limit - behind - ahead).clip(0) + 1
    copies[network.sink_rank] = 1
    stays_inside = network.head_ranks != network.sink_rank
    adds = np.where(stays_inside, roses + behind[network.tail_ranks] - behind[network.head_ranks], 0)
    adds[distances.through > limit] = limit + 1  # every node keeps a copy, so arcs that are hopeless must fit none
    return Count(copies, adds, carries=stays_inside)
