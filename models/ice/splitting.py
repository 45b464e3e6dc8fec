"""Splits the nodes around a block, one copy for each number of steps that it has borne (state-space refinement).

Within that neighbourhood no route can then break the block, however often it steps off and on. A route that
leaves forgets its count, so every legal route keeps its counterpart, and distances stay lower bounds.
"""

import numpy as np

from treadlight.models.engines.calls import require_room
from treadlight.models.ice.blocks import PLAIN, Ice
from treadlight.models.network import Floats, Ints, Network
from treadlight.models.reduced import Modeller

_BYTES_PER_ARC = 150
_FARTHEST_STRAY = 10  # cells; wider neighbourhoods overlap, and their copies multiply
_MARGIN = 1  # cells around the block, and around the route's way back to it


def split(network: Network, watched: Ints, ice: Ice, modeller: Modeller) -> Network:
    """`watched` gives, for each cell, the block whose steps are counted there. Past a size, nothing is split."""
    block = np.full(len(network.nodes), PLAIN)
    block[network.head_ranks] = watched[network.cells]
    block[network.sink_rank] = PLAIN
    copies = np.where(block == PLAIN, 1, ice.capacity[block] + 1)
    repeats = copies[network.tail_ranks]
    size = int(repeats.sum())
    if not len(network) < size <= modeller.tuning.most_split_arcs:
        return network
    require_room(_BYTES_PER_ARC * size, modeller.attempt)
    modeller.attempt.poll()

    arcs = np.arange(len(network)).repeat(repeats)
    tails, heads, cells = network.tail_ranks[arcs], network.head_ranks[arcs], network.cells[arcs]
    before = np.arange(size) - (repeats.cumsum() - repeats)[arcs]  # the steps borne at the tail
    wear = network.lengths[arcs] * (ice.is_ice[cells] & (ice.block_of[cells] == block[heads]))
    after = np.where(block[tails] == block[heads], before, 0) + wear
    kept = (after < copies[heads]).nonzero()[0]
    first_copy = copies.cumsum() - copies
    tails, heads = first_copy[tails] + before, first_copy[heads] + after
    kept = kept[tails[kept].argsort(kind="stable")]
    source, sink = first_copy[[network.source_rank, network.sink_rank]].tolist()
    return Network(tails[kept], heads[kept], source, sink, network.lengths[arcs[kept]], cells[kept])


def neighbourhoods(network: Network, route: Ints, broken: Ints, blame: Floats, ice: Ice) -> Ints:
    """For each cell, the block to watch there. `route` holds the cells of a route that breaks the blocks `broken`.

    In a tiling the next route would only break the same block in another tile, so look-alikes are watched too.
    """
    boxes = [(block, box) for block in broken if (box := _box(route, block, ice)) is not None]
    if boxes:
        block, box = boxes[0]
        others = np.bincount(ice.block_of[network.cells]).nonzero()[0]
        others = others[ice.size[others] == ice.size[block]]
        others = others[blame[others].argsort(kind="stable")]  # those that have been split least come first
        moved = (box + (ice.last_cell[others] - ice.last_cell[block])[:, None]).clip(0, len(ice.is_ice) - 1)
        is_alike = (ice.is_ice[moved] == ice.is_ice[box]).all(axis=1)
        boxes += zip(others[is_alike], moved[is_alike], strict=True)
    watched = np.full(len(ice.is_ice), PLAIN)
    for block, box in boxes:
        if not watched[box].any():
            watched[box] = block
    return watched


def _box(route: Ints, block: int, ice: Ice) -> Ints | None:
    """The cells of a box around the block and the route's way back to it, unless that way strays far."""
    visits = (ice.block_of[route] == block).nonzero()[0]
    stride = int(ice.maze.stride)
    own = np.array(np.divmod((ice.block_of == block).nonzero()[0], stride))  # rows and columns
    both = np.hstack([own, np.divmod(route[visits[0] : visits[-1]], stride)])
    if (np.ptp(both, axis=1) > np.ptp(own, axis=1) + _FARTHEST_STRAY).any():
        return None
    (top, left), (bottom, right) = (both.min(axis=1) - _MARGIN).clip(0), both.max(axis=1) + _MARGIN
    rows, columns = np.ogrid[top : min(bottom, ice.maze.height) + 1, left : min(right + 1, stride)]
    return np.ravel(rows * stride + columns)
