"""A maze's networks: one of single steps, and one in which no single crossing outlasts its block.

In the second, a thin block's own steps give way to slides: one arc from a plain cell beside it to one of its cells
within the block's capacity. Distances then know much about melting, and so does the LP.

Of the optimal routes, take one with the fewest steps on ice. Each of its crossings is a shortest way over the block.
And it never turns on ice where the opposite corner is plain, since going round that corner is no longer. Only such
crossings need a slide, so a block with plain ground all along its side gets hardly any.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csgraph

from treadlight.models.cells import moves_along, steps_between
from treadlight.models.engines.calls import claim
from treadlight.models.ice.blocks import Ice
from treadlight.models.network import Ints, Mask, Network, adjacency
from treadlight.puzzles.attempt import Attempt

_BYTES_PER_SLIDE = 120  # with its share of the distances; measured
_DIAMETER_PER_DEPTH = 1.3  # it lies between 1 and 2


class _Arcs(NamedTuple):
    tails: Ints
    heads: Ints
    lengths: Ints


def step_network(ice: Ice) -> Network:
    maze = ice.maze
    origins, destinations = ice.bears_a_step.copy(), ice.bears_a_step.copy()
    origins[maze.goal] = destinations[maze.start] = False  # no simple route takes those steps
    return Network(*steps_between(origins, destinations, maze.stride), maze.start, maze.goal)


def crossing_network(steps: Network, ice: Ice, most_slides: int, attempt: Attempt) -> Network:
    """`steps` with slides in place of its steps onto thin blocks."""
    is_thin = _thin_blocks(ice, min(most_slides, attempt.room() // _BYTES_PER_SLIDE))[ice.block_of]
    attempt.poll()
    is_kept = ~is_thin[steps.heads]
    if is_kept.all():
        return steps
    is_entry = ~is_kept & ice.is_plain[steps.tails]
    kept = _Arcs(steps.tails[is_kept], steps.heads[is_kept], steps.lengths[is_kept])
    slides = _slides(steps.tails[is_entry], steps.heads[is_entry], ice, attempt)
    tails, heads, lengths = map(np.concatenate, zip(kept, *slides, strict=True))
    order = tails.argsort(kind="stable")
    attempt.poll()
    return Network(tails[order], heads[order], steps.source, steps.sink, lengths[order])


def _thin_blocks(ice: Ice, most_slides: int) -> Mask:
    """Blocks that a crossing may outlast, going by the distances from one cell. Any choice would be sound."""
    tails, heads = steps_between(ice.is_ice, ice.is_ice, ice.maze.stride)
    graph = adjacency(tails, heads, np.ones(len(tails)), len(ice.is_ice))
    depth = csgraph.dijkstra(graph, indices=ice.last_cell, min_only=True)
    deepest = np.zeros(len(ice.size))
    np.maximum.at(deepest, ice.block_of[ice.is_ice], depth[ice.is_ice])
    is_thin: Mask = _DIAMETER_PER_DEPTH * deepest + 1 > ice.capacity
    # A block's slides can grow as the square of its size, so the largest blocks may have to go without.
    by_size = ice.size.argsort(kind="stable")
    is_thin[by_size] &= np.where(is_thin, ice.size**2, 0)[by_size].cumsum() <= most_slides
    return is_thin


def _slides(origins: Ints, ends: Ints, ice: Ice, attempt: Attempt) -> Iterator[_Arcs]:
    """Breadth-first search from all these steps onto the ice at once. It yields the slides of each length in turn."""
    steps = np.array([-ice.maze.stride, -1, 1, ice.maze.stride])
    blocks, previous = ice.block_of[ends], origins
    # Each origin has a mark for each cell of each block beside it, which is set once a slide has reached that cell.
    _, example, search = np.unique(origins * len(ice.size) + blocks, return_index=True, return_inverse=True)
    marks = ice.size[blocks[example]]
    first_mark, is_reached = (marks.cumsum() - marks)[search], np.zeros(marks.sum(), np.bool_)
    place = _places_in_blocks(ice)
    length = 1
    while len(ends):
        attempt.poll()
        mark = first_mark + place[ends]
        is_reached[mark] = True
        onward = ends[:, None] + steps
        # Going straight on, the opposite corner is the ice itself.
        corners = previous[:, None] + steps
        is_needed = ~ice.is_plain.take(corners, mode="clip") & (onward != previous[:, None])

        may_end = (is_needed & ice.is_plain[onward]).any(axis=1).nonzero()[0]
        ending = may_end[np.unique(mark[may_end], return_index=True)[1]]
        claim(_BYTES_PER_SLIDE * len(ending), attempt)
        yield _Arcs(origins[ending], ends[ending], np.full(len(ending), length))

        bears_more = ice.capacity[ice.block_of[ends]] > length
        slides, ways = (is_needed & ice.is_ice[onward] & bears_more[:, None]).nonzero()
        mark = first_mark[slides] + place[onward[slides, ways]]
        new = (~is_reached[mark]).nonzero()[0]
        new = new[np.unique(mark[new] * len(steps) + ways[new], return_index=True)[1]]
        slides, ways = slides[new], ways[new]
        origins, first_mark, previous, ends = origins[slides], first_mark[slides], ends[slides], onward[slides, ways]
        length += 1


def _places_in_blocks(ice: Ice) -> Ints:
    """Numbers the cells of each block from 0."""
    order = ice.block_of.argsort(kind="stable")
    place = np.empty_like(order)
    place[order] = np.arange(len(order)) - (ice.size.cumsum() - ice.size).repeat(ice.size)
    return place


def walk(ice: Ice, network: Network, route: Ints) -> tuple[str, int]:
    """The moves and the length of a route, with each slide filled in."""
    cells = [int(ice.maze.start)]
    for head, length in zip(network.cells[route].tolist(), network.lengths[route].tolist(), strict=True):
        cells += [head] if length == 1 else _slide(ice, cells[-1], head)
    return moves_along(cells, ice.maze.stride), len(cells) - 1


def _slide(ice: Ice, origin: int, end: int) -> list[int]:
    """The cells of a shortest way, by breadth-first search from its end."""
    stride, block = ice.maze.stride, ice.block_of.item(end)
    following, queue = {end: end}, deque([end])
    while origin not in following:
        cell = queue.popleft()
        for neighbour in (cell - stride, cell - 1, cell + 1, cell + stride):
            if neighbour not in following and (neighbour == origin or ice.block_of.item(neighbour) == block):
                following[neighbour] = cell
                queue.append(neighbour)
    cells = [following[origin]]
    while cells[-1] != end:
        cells.append(following[cells[-1]])
    return cells
