"""Chains: runs of arcs that a route takes whole or not at all.

At a node with only two neighbours, a route that comes from one goes on to the other. To turn back would enter
a node twice, which never helps.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csgraph

from treadlight.models.network import Ints, Network, adjacency

_NONE = -1


class Chains(NamedTuple):
    of_arc: Ints  # each arc's chain, numbered from 0
    tails: Ints  # by chain, the node where it begins
    heads: Ints


def chains_of(network: Network) -> Chains:
    following = _following_arcs(network)
    is_last = following == _NONE
    linked = (~is_last).nonzero()[0]
    links = adjacency(linked, following[linked], np.ones(len(linked)), len(network))
    count, of_arc = csgraph.connected_components(links, directed=False)
    is_first = np.ones(len(network), np.bool_)
    is_first[following[linked]] = False
    tails, heads = np.zeros((2, count), np.intp)
    tails[of_arc[is_first]] = network.tails[is_first]
    heads[of_arc[is_last]] = network.heads[is_last]
    return Chains(of_arc.astype(np.intp), tails, heads)


def _following_arcs(network: Network) -> Ints:
    """For each arc, the one that a route must take next, if there is one."""
    tails, heads, nodes = network.tail_ranks, network.head_ranks, len(network.nodes)
    ends, neighbours = np.concatenate([tails, heads]), np.concatenate([heads, tails])
    lowest, highest = np.full(nodes, nodes), np.full(nodes, _NONE)
    np.minimum.at(lowest, ends, neighbours)
    np.maximum.at(highest, ends, neighbours)
    is_junction = np.zeros(nodes, np.bool_)
    is_junction[ends[(lowest[ends] < neighbours) & (neighbours < highest[ends])]] = True
    is_junction[[network.source_rank, network.sink_rank]] = True

    # A passage through a node runs up, from its lowest neighbour to its highest, or down.
    way_out = np.full((nodes, 2), _NONE)
    way_out[tails, (heads == highest[tails]).astype(np.intp)] = np.arange(len(network))
    following: Ints = way_out[heads, (tails == lowest[heads]).astype(np.intp)]
    following[is_junction[heads]] = _NONE
    return following
