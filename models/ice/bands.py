"""Narrow bands of arcs, to be tried for a route. One that meets the bound is optimal, whatever was left out."""

from functools import partial

import numpy as np

from treadlight.models.ice.blocks import PLAIN, Ice
from treadlight.models.ice.crossings import walk
from treadlight.models.modeller import Modeller
from treadlight.models.network import Floats, Ints, Network
from treadlight.models.reduced import ReducedModel
from treadlight.puzzles.attempt import NO_ROUTE

_STEP = 1 << 32  # the cost of a step, beside which a small maze's tolls only break ties
_ICE_TOLL = 1 << 20  # for all that a block bears
_SCOUTING_ROUNDS = 20
_FIRST_TOLL = 0.1  # on each step, for a block that a scouted route breaks


def try_least_ice(ice: Ice, modeller: Modeller) -> None:
    """Prove the distance that ignores melting, and try the routes of that length that ask least of the ice."""
    network = ice.network(ice.bears_a_step())
    # A cell's own number is the last tie-break, so that open ground does not widen the band.
    distances = network.distances(_STEP + _ICE_TOLL // ice.capacity[ice.block_of[network.cells]] + network.cells)
    if distances.shortest == np.inf:
        modeller.attempt.prove(NO_ROUTE)
        return
    modeller.attempt.prove(int(distances.shortest // _STEP))
    solve_band(network.only(distances.through == distances.shortest), ice, modeller, is_level=True)


def scout(network: Network, ice: Ice, modeller: Modeller) -> None:
    """Try the routes that rising tolls drive off the blocks that they break."""
    tolls, band = np.zeros(len(ice.size)), np.zeros(len(network), np.bool_)
    for _ in range(_SCOUTING_ROUNDS):
        modeller.attempt.poll()
        route, broken = cheapest_route(network, ice, tolls)
        band[route] = True
        if not len(broken):
            break
        tolls[broken] = np.maximum(2 * tolls[broken], _FIRST_TOLL)
    solve_band(network.only(band), ice, modeller, is_level=False)


def cheapest_route(network: Network, ice: Ice, tolls: Floats) -> tuple[Ints, Ints]:
    """Its arcs, and the blocks that it breaks, where each step on a block pays that block's toll."""
    block, lengths = ice.block_of[network.cells], network.lengths
    route = network.cheapest_route(lengths * (1 + tolls[block] * (block != PLAIN)))
    return route, (np.bincount(block[route], lengths[route], len(tolls)) > ice.capacity).nonzero()[0]


def solve_band(band: Network, ice: Ice, modeller: Modeller, *, is_level: bool) -> None:
    """In a level band all routes are equally long, so it needs no objective, and it is always decided."""
    model = ReducedModel(band, modeller.attempt)
    model.limit_melting(ice)
    if not is_level:
        model.minimise(band.lengths)
    modeller.solve(model, partial(walk, ice, band), may_give_up=not is_level)
