"""Drops arcs of a garden's model that some optimal route can always do without."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from treadlight.models.engines.calls import require_room
from treadlight.models.network import Ints, Mask, Network
from treadlight.models.roses.walkers import loads_on
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.signals import import_whole

_BYTES_PER_ARC = 1000
_WORK_PER_CHAIN = 100


def thinned(network: Network, masks: Ints, attempt: Attempt) -> Network:
    require_room(_BYTES_PER_ARC * len(network), attempt)
    network = network.only(_is_no_detour(network.tails, network.heads, network.source, attempt))
    network = network.only(_is_no_detour(network.heads, network.tails, network.sink, attempt))  # from the other end
    through, _ = network.distances(network.lengths)
    network = network.only(np.isfinite(through))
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
    """Of two unbranched chains with the same ends, one that is better for no walker is never needed."""
    between = defaultdict(list)
    for chain in _chains(network):
        attempt.spend(_WORK_PER_CHAIN)
        loads = loads_on(network.cells[chain], masks).tolist()
        between[network.tails[chain[0]], network.heads[chain[-1]]].append((loads, chain))
    needed = np.zeros(len(network), np.bool_)
    for chains in between.values():
        kept: list[list[int]] = []
        for loads, chain in sorted(chains):  # a chain sorts after any that beats it
            if not any(all(theirs <= ours for theirs, ours in zip(other, loads, strict=True)) for other in kept):
                kept.append(loads)
                needed[chain] = True
    return needed


def _chains(network: Network) -> Iterator[list[int]]:
    ways_in = np.bincount(network.head_ranks, minlength=len(network.nodes))
    is_link = (ways_in == 1) & (np.bincount(network.tail_ranks, minlength=len(network.nodes)) == 1)
    onward = np.where(is_link[network.head_ranks], network.tail_ranks.searchsorted(network.head_ranks), -1).tolist()
    for arc in (~is_link[network.tail_ranks]).nonzero()[0].tolist():
        chain = [arc]
        while onward[chain[-1]] >= 0:
            chain.append(onward[chain[-1]])
        yield chain
