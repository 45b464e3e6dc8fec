"""Drops arcs of a garden's model that some optimal route can always do without."""

from collections import defaultdict
from operator import le

import numpy as np

from treadlight.models.chains import chains_of
from treadlight.models.engines.calls import require_room
from treadlight.models.network import Ints, Mask, Network
from treadlight.models.roses.walkers import TRAMPLES, WALKERS
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.signals import import_whole

_BYTES_PER_ARC = 1000
_WORK_PER_CHAIN = 100


def thinned(network: Network, masks: Ints, attempt: Attempt) -> Network:
    require_room(_BYTES_PER_ARC * len(network), attempt)
    network = network.only(_is_no_detour(network.tails, network.heads, network.source, attempt))
    network = network.only(_is_no_detour(network.heads, network.tails, network.sink, attempt))  # from the other end
    network = network.only(np.isfinite(network.distances(network.lengths, attempt).through))
    return network.only(_is_on_needed_chain(network, masks, attempt))


def _is_no_detour(tails: Ints, heads: Ints, origin: int, attempt: Attempt) -> Mask:
    """Every route to a node passes its gate, or dominator. Where the gate is one step away, no other way
    in can be cheaper; and a step back to the gate would close a cycle."""
    nx = import_whole("networkx")  # SciPy has no dominators; most runs need none, and are spared loading this
    attempt.poll()
    arcs = list(zip(tails.tolist(), heads.tolist(), strict=True))
    graph = nx.DiGraph(arcs)
    graph.add_node(origin)
    gate = nx.immediate_dominators(graph, origin) | {origin: origin}
    return np.array(
        [
            tail in gate and head != gate[tail] and (tail == gate[head] or not graph.has_edge(gate[head], head))
            for tail, head in arcs
        ],
        np.bool_,
    )


def _is_on_needed_chain(network: Network, masks: Ints, attempt: Attempt) -> Mask:
    """Of two chains with the same ends, one that is better for no walker is never needed."""
    chains = chains_of(network)
    loads = np.zeros((len(chains.tails), WALKERS), np.intp)
    np.add.at(loads, chains.of_arc, TRAMPLES[masks[network.cells]])
    is_needed = np.zeros(len(loads), np.bool_)
    kept: dict[tuple[int, int], list[list[int]]] = defaultdict(list)
    for chain in loads.sum(axis=1).argsort(kind="stable").tolist():  # so a chain comes after any that beats it
        attempt.spend(_WORK_PER_CHAIN)
        ours, rivals = loads[chain].tolist(), kept[chains.tails.item(chain), chains.heads.item(chain)]
        if not any(all(map(le, theirs, ours, strict=True)) for theirs in rivals):
            rivals.append(ours)
            is_needed[chain] = True
    return is_needed[chains.of_arc]
