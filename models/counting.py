"""Splits a network's nodes, one copy for each value of a count that routes carry (state-space refinement).

A route whose count would pass the last copy has no arc to take. So distances on the split network, and its LP,
respect a limit that a single row lets them blend away. Every route that keeps within it has its counterpart.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from treadlight.models.network import Ints, Mask, Network
from treadlight.puzzles.attempt import Attempt

_BYTES_PER_ARC = 150
_BYTES_PER_COPY = 10  # of a node, whether it is reached or not
_ARCS_AT_A_TIME = 1_000_000


class Count(NamedTuple):
    """It is 0 at the source. The sink must have just one copy."""

    copies: Ints  # by a node's rank, how many values it may have there, from 0
    adds: Ints  # by arc
    carries: Mask  # by arc, whether the tail's count goes along it; if not, the count starts again from 0


class _Copies(NamedTuple):
    """Some arcs of the split network."""

    arcs: Ints  # those that they are copies of
    tails: Ints
    heads: Ints


def split(network: Network, count: Count, most_arcs: int, attempt: Attempt) -> Network | None:
    """None if that would take too many arcs, or too much memory."""
    if count.copies.sum() > attempt.room() // _BYTES_PER_COPY:
        return None
    room = min(most_arcs, attempt.room() // _BYTES_PER_ARC)
    first_copy = count.copies.cumsum() - count.copies
    waves = []
    for wave in _reachable_arcs(network, count, first_copy):
        attempt.poll()
        room -= len(wave.arcs)
        if room < 0:
            return None
        waves.append(wave)
    arcs, tails, heads = map(np.concatenate, zip(*waves, strict=True))
    order = tails.argsort(kind="stable")
    attempt.poll()
    source, sink = first_copy[[network.source_rank, network.sink_rank]].tolist()
    return Network(tails[order], heads[order], source, sink, network.lengths[arcs[order]], network.cells[arcs[order]])


def _reachable_arcs(network: Network, count: Count, first_copy: Ints) -> Iterator[_Copies]:
    """Breadth-first search from each node's first copy. Many other copies cannot be reached, and are never made."""
    first_arc = network.tail_ranks.searchsorted(np.arange(len(first_copy) + 1))
    is_reached = np.zeros(count.copies.sum(), np.bool_)
    is_reached[first_copy] = True
    queue = deque([first_copy])
    while queue:
        tails = queue.popleft()
        nodes = first_copy.searchsorted(tails, side="right") - 1
        degrees = first_arc[nodes + 1] - first_arc[nodes]
        if len(tails) > 1 and degrees.sum() > _ARCS_AT_A_TIME:
            queue += np.array_split(tails, 2)
            continue
        arcs = np.arange(degrees.sum()) + (first_arc[nodes] - degrees.cumsum() + degrees).repeat(degrees)
        at_head = count.carries[arcs] * (tails - first_copy[nodes]).repeat(degrees) + count.adds[arcs]
        fits = at_head < count.copies[network.head_ranks[arcs]]
        heads = (first_copy[network.head_ranks[arcs]] + at_head)[fits]
        yield _Copies(arcs[fits], tails.repeat(degrees)[fits], heads)
        new = np.unique(heads[~is_reached[heads]], return_counts=True)[0]  # without counts it hashes, slowly
        is_reached[new] = True
        if len(new):
            queue.append(new)
