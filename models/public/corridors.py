"""Where to look first for any route through a modeller's waypoints. The solver then decides if it meets their rows."""

from collections.abc import Iterator

import numpy as np

from treadlight.models.network import Floats, Ints, Mask, Network
from treadlight.models.roses.walkers import TRAMPLES, loads_on
from treadlight.puzzles.attempt import Attempt

_TOURS_FOR_EACH_PAIR = 4  # of waypoints
_MOST_ARCS_SEARCHED = 2_000_000  # by all the tours, if there are several
_NOISE = 0.5  # the most that an arc is made dearer by, in roses of one walker
_WIDENING = 3  # times, from one margin to the next


def best_tour(network: Network, waypoints: list[Ints], masks: Ints, attempt: Attempt) -> Ints:
    """The arcs of a good route that passes every waypoint and never crosses itself, or none if every try fails.

    The cheapest walk through them often goes out and back along one line, and no route need lie near it.
    """
    rng, roses = np.random.default_rng(0), TRAMPLES.sum(axis=1)[masks[network.cells]]
    affordable = max(_MOST_ARCS_SEARCHED // (len(network) * (len(waypoints) + 1)), 1)
    tries = min(_TOURS_FOR_EACH_PAIR * len(waypoints) ** 2, affordable)
    orders = ([waypoints[index] for index in rng.permutation(len(waypoints))] for _ in range(tries))
    tours = (_tour(network, order, roses + rng.uniform(0, _NOISE, len(network)), attempt) for order in orders)
    found = [tour for tour in tours if len(tour)]
    return min(found, key=lambda tour: loads_on(network.cells[tour], masks).max(), default=np.zeros(0, np.intp))


def corridors(network: Network, nodes: Ints, attempt: Attempt) -> Iterator[Ints]:
    """The arcs among some nodes, and then within ever wider margins of them. The last holds all that can be reached."""
    is_inside = np.zeros(network.nodes[-1] + 1, np.bool_)
    is_inside[[network.source, *nodes]] = True
    margin, before = 1, 0
    while is_inside.sum() > before:
        before = int(is_inside.sum())
        yield (is_inside[network.tails] & is_inside[network.heads]).nonzero()[0]
        for _ in range(margin):
            attempt.spend(len(network))
            is_inside[network.heads[is_inside[network.tails]]] = True
        margin *= _WIDENING


def _tour(network: Network, order: list[Ints], costs: Floats, attempt: Attempt) -> Ints:
    """Takes the cheapest way on to each waypoint in turn, and then to the sink, around the nodes that it has used."""
    tour, node = np.zeros(0, np.intp), network.source
    is_open: Mask = np.ones(len(network), np.bool_)
    for goal in [*order, (network.heads == network.sink).nonzero()[0]]:
        if np.isin(goal, tour).any():
            continue
        attempt.spend(len(network))
        heads, end = network.heads.copy(), int(network.nodes[-1]) + 1
        heads[goal] = end
        arcs = is_open.nonzero()[0]
        leg = arcs[Network(network.tails[arcs], heads[arcs], node, end).cheapest_route(costs[arcs])]
        if not len(leg):
            return leg
        is_open &= ~np.isin(network.heads, network.heads[leg])
        tour, node = np.append(tour, leg), int(network.heads[leg[-1]])
    return tour
