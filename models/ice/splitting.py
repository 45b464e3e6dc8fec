"""Splits the nodes around a block, one copy for each number of steps that it has borne (state-space refinement).

Within that neighbourhood no route can then break the block, however often it steps off and on. A route that
leaves forgets its count, so every legal route keeps its counterpart, and distances stay lower bounds.
"""

import numpy as np

from treadlight.models.engines.calls import require_room
from treadlight.models.ice.blocks import Ice
from treadlight.models.network import Ints, Mask, Network
from treadlight.models.reduced import Modeller

_BYTES_PER_ARC = 150
_FARTHEST_STRAY = 10  # cells; wider neighbourhoods overlap, and their copies multiply
_MARGIN = 3  # cells around the block, and around the route's way back to it


def split_around(network: Network, route: Ints, block: int, ice: Ice, modeller: Modeller) -> Network:
    """`route` holds the cells of a route that breaks `block`. If the copies would be too many, nothing is split."""
    neighbourhood = _neighbourhood(route, block, ice)
    if neighbourhood is None:
        return network
    is_near = np.zeros(len(network.nodes), np.bool_)
    is_near[network.head_ranks] = neighbourhood[network.cells]
    is_near[network.source_rank], is_near[network.sink_rank] = True, False
    local, capacity = is_near[network.tail_ranks].nonzero()[0], ice.capacity[block]
    size = len(network) + len(local) * capacity
    if size > modeller.tuning.most_split_arcs:
        return network
    require_room(_BYTES_PER_ARC * size, modeller.attempt)
    modeller.attempt.poll()

    # Nodes are numbered afresh. Each is its own copy for no steps borne, and the other copies follow them all.
    wear = network.lengths * (ice.block_of[network.cells] == block)
    borne, copied = (np.arange(capacity + 1)[:, None] + wear[local] <= capacity).nonzero()
    others = (~is_near[network.tail_ranks]).nonzero()[0]
    arcs, borne = np.concatenate([others, local[copied]]), np.concatenate([np.zeros_like(others), borne])
    first_copy = len(is_near) + capacity * (is_near.cumsum() - 1)

    def copy_of(nodes: Ints, borne: Ints) -> Ints:
        return np.where(is_near[nodes] & (borne > 0), first_copy[nodes] + borne - 1, nodes)

    tails, heads = copy_of(network.tail_ranks[arcs], borne), copy_of(network.head_ranks[arcs], borne + wear[arcs])
    order = tails.argsort(kind="stable")
    arcs = arcs[order]
    ends = network.source_rank, network.sink_rank
    return Network(tails[order], heads[order], *ends, network.lengths[arcs], network.cells[arcs])


def _neighbourhood(route: Ints, block: int, ice: Ice) -> Mask | None:
    """A box around the block and the route's way back to it, unless that way strays far."""
    visits = (ice.block_of[route] == block).nonzero()[0]
    stride = int(ice.maze.stride)
    own = np.array(np.divmod((ice.block_of == block).nonzero()[0], stride))  # rows and columns
    both = np.hstack([own, np.divmod(route[visits[0] : visits[-1]], stride)])
    if (np.ptp(both, axis=1) > np.ptp(own, axis=1) + _FARTHEST_STRAY).any():
        return None
    (top, left), (bottom, right) = (both.min(axis=1) - _MARGIN).clip(0), both.max(axis=1) + _MARGIN
    near = np.zeros((ice.maze.height + 2, stride), np.bool_)
    near[top : bottom + 1, left : right + 1] = True
    return near.ravel()
