"""Where to split a maze's nodes: around a block, by the steps that it has borne.

Within that neighbourhood no route can then break the block, however often it steps off and on. A route that
leaves forgets its count, so every legal route keeps its counterpart, and distances stay lower bounds.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from treadlight.models.counting import Count
from treadlight.models.ice.blocks import PLAIN, Ice
from treadlight.models.network import Floats, Ints, Network
from treadlight.puzzles.attempt import Attempt

_FARTHEST_STRAY = 10  # cells; wider neighbourhoods overlap, and their copies multiply
_MARGIN = 1  # cells around the block, and around the route's way back to it
_WORK_PER_BOX = 100  # as an attempt counts it, besides the cells


def steps_borne(network: Network, watched: Ints, ice: Ice) -> Count:
    """`watched` gives, for each cell, the block whose steps are counted there."""
    block = np.full(len(network.nodes), PLAIN)
    block[network.head_ranks] = watched[network.cells]
    block[network.sink_rank] = PLAIN
    counted = block[network.head_ranks]
    return Count(
        copies=np.where(block == PLAIN, 1, ice.capacity[block] + 1),
        adds=network.lengths * (ice.is_ice[network.cells] & (ice.block_of[network.cells] == counted)),
        carries=block[network.tail_ranks] == counted,
    )


def neighbourhoods(network: Network, route: Ints, broken: Ints, blame: Floats, ice: Ice, attempt: Attempt) -> Ints:
    """For each cell, the block to watch there. `route` holds the cells of a route that breaks the blocks `broken`.

    In a tiling the next route would only break the same block in another tile, so look-alikes are watched too.
    """
    boxes = list(_boxes(route, broken, ice, attempt))
    alike = _look_alikes(*boxes[0], network, blame, ice) if boxes else []
    watched = np.full(len(ice.is_ice), PLAIN)
    for block, box in chain(boxes, alike):
        attempt.spend(_WORK_PER_BOX + len(box))
        if not watched[box].any():
            watched[box] = block
    return watched


def _boxes(route: Ints, broken: Ints, ice: Ice, attempt: Attempt) -> Iterator[tuple[int, Ints]]:
    """For each block, the cells of a box around it and the route's way back to it, unless that way strays far."""
    stride, steps = int(ice.maze.stride), np.arange(len(route))
    first, last = np.zeros((2, len(ice.size)), np.intp)
    last[ice.block_of[route]] = steps
    first[ice.block_of[route[::-1]]] = steps[::-1]
    rows, columns = np.divmod(route, stride)
    for block in broken.tolist():
        way = slice(first[block], last[block] + 1)
        attempt.spend(_WORK_PER_BOX + int(way.stop - way.start))
        own_rows, own_columns = ice.extents[block]
        down = _span(own_rows, rows[way], ice.maze.height + 1)
        across = _span(own_columns, columns[way], stride)
        if len(down) and len(across):
            yield block, np.add.outer(down * stride, across).ravel()


def _span(own: slice, visited: Ints, end: int) -> Ints:
    """The rows, or the columns, of one box. There are none if the route strays too far."""
    start, stop = min(own.start, visited.min()), max(own.stop, visited.max() + 1)
    if stop - start > own.stop - own.start + _FARTHEST_STRAY:
        return np.arange(0)
    return np.arange(max(start - _MARGIN, 0), min(stop + _MARGIN, end))


def _look_alikes(block: int, box: Ints, network: Network, blame: Floats, ice: Ice) -> Iterator[tuple[int, Ints]]:
    """The network's other blocks that have the same ice around them. Those that have been split least come first."""
    others = np.bincount(ice.block_of[network.cells]).nonzero()[0]
    others = others[ice.size[others] == ice.size[block]]
    for other in others[blame[others].argsort(kind="stable")].tolist():
        moved = (box + ice.last_cell[other] - ice.last_cell[block]).clip(0, len(ice.is_ice) - 1)
        yield other, moved if np.array_equal(ice.is_ice[moved], ice.is_ice[box]) else moved[:0]
