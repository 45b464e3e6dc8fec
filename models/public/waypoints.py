"""Waypoints: sets of arcs, of which a route must take one. A required cell is the set of the arcs that enter it.

The flow's LP meets a waypoint with a cycle apart from its path, and so knows next to nothing of its cost. On a network
with a layer for each set of waypoints passed, every route passes them all, so distances and the LP both know.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from treadlight.models.engines.calls import require_room
from treadlight.models.network import Ints, Network
from treadlight.puzzles.attempt import Attempt

_MOST_WAYPOINTS = 6
_MOST_ARCS = 1_000_000
_BYTES_PER_COPY = 4000  # of an arc, in the solver
_WORK_PER_COPY = 100  # as an attempt counts it


class Layered(NamedTuple):
    network: Network
    arcs: Ints  # for each of its arcs, the model's variable for the step that it is a copy of
    layers: int

    def only(self, kept: Ints) -> Layered:
        return Layered(self.network.only(kept), self.arcs[kept], self.layers)


def avoidable(network: Network, waypoints: list[Ints]) -> list[Ints]:
    """Those that one route misses by keeping off them all. A cell that every route passes is not worth a layer."""
    if not waypoints:
        return []
    uses = np.bincount(np.concatenate(waypoints), minlength=len(network))
    is_taken = np.zeros(len(network), np.bool_)
    is_taken[network.route_apart_from(uses, network.lengths)] = True
    return [arcs for arcs in waypoints if not is_taken[arcs].any()]


def layered(network: Network, variables: Ints, waypoints: list[Ints]) -> Layered:
    """Where the layers would be too many, the last waypoints are ignored, which only weakens the bounds."""
    count = min(len(waypoints), _MOST_WAYPOINTS)
    while count and len(network) << count > _MOST_ARCS:
        count -= 1
    passes = np.zeros(len(network), np.intp)  # by arc, a bit for each of its waypoints
    for bit, members in enumerate(waypoints[:count]):
        passes[members] |= 1 << bit
    layers, size = 1 << count, int(network.nodes[-1]) + 1
    passed, arcs = np.indices((layers, len(network))).reshape(2, -1)
    tails = passed * size + network.tails[arcs]
    heads = (passed | passes[arcs]) * size + network.heads[arcs]
    sink = (layers - 1) * size + network.sink
    return Layered(Network(tails, heads, network.source, sink, cells=network.cells[arcs]), variables[arcs], layers)


def add_flow_through(model: CpModel, copies: Layered, attempt: Attempt) -> None:
    """One unit of flow through the layers, which takes a copy of each step of the route, and nothing else."""
    network = copies.network
    require_room(_BYTES_PER_COPY * len(network), attempt)
    copies_of: dict[int, list[IntVar]] = defaultdict(list)
    outflow: dict[int, list[LinearExpr]] = defaultdict(list)
    for step, tail, head in zip(copies.arcs.tolist(), network.tails.tolist(), network.heads.tolist(), strict=True):
        attempt.spend(_WORK_PER_COPY)
        copy = model.new_bool_var("")
        copies_of[step].append(copy)
        outflow[tail].append(copy)
        outflow[head].append(-copy)
    supply = {network.source: 1, network.sink: -1}
    for node, terms in outflow.items():
        attempt.spend(_WORK_PER_COPY)
        model.add(LinearExpr.sum(terms) == supply.get(node, 0))
    for step, taken in copies_of.items():
        attempt.spend(_WORK_PER_COPY)
        model.add(LinearExpr.sum(taken) == model.get_int_var_from_proto_index(step))
