"""A maze's network in which no single crossing outlasts its block.

A thin block's own steps give way to slides: one arc from each plain cell beside it to each of its cells within
the block's capacity, by a shortest way. Any legal crossing has a slide with the same ends that is no longer, so
no optimum is lost. Distances then know much about melting, and so does the LP.
"""

import numpy as np
from scipy.sparse import csgraph

from treadlight.models.cells import moves_along, steps_between
from treadlight.models.engines.calls import claim
from treadlight.models.ice.blocks import Ice
from treadlight.models.network import Ints, Mask, Network, adjacency
from treadlight.puzzles.attempt import Attempt

_BYTES_PER_SLIDE = 120  # with its share of the distances; measured
_DIAMETER_PER_DEPTH = 1.3  # it lies between 1 and 2


def crossing_network(ice: Ice, most_slides: int, attempt: Attempt) -> Network:
    maze, usable = ice.maze, ice.bears_a_step
    on_thin_ice = usable & _thin_blocks(ice, most_slides)[ice.block_of]
    tails, heads = steps_between(usable, usable & ~on_thin_ice, maze.stride)
    parts = [(tails, heads, np.ones_like(tails)), *_slides(ice, usable & ~ice.is_ice, on_thin_ice, attempt)]
    tails, heads, lengths = map(np.concatenate, zip(*parts, strict=True))
    order = tails.argsort(kind="stable")
    order = order[(tails[order] != maze.goal) & (heads[order] != maze.start)]  # no simple route takes the others
    attempt.poll()
    return Network(tails[order], heads[order], maze.start, maze.goal, lengths[order])


def _thin_blocks(ice: Ice, most_slides: int) -> Mask:
    """Blocks that a crossing may outlast, going by the distances from one cell. Any choice would be sound."""
    tails, heads = steps_between(ice.is_ice, ice.is_ice, ice.maze.stride)
    graph = adjacency(tails, heads, np.ones(len(tails)), len(ice.is_ice))
    depth = csgraph.dijkstra(graph, indices=ice.last_cell, min_only=True)
    deepest = np.zeros(len(ice.size))
    np.maximum.at(deepest, ice.block_of[ice.is_ice], depth[ice.is_ice])
    is_thin: Mask = _DIAMETER_PER_DEPTH * deepest + 1 > ice.capacity
    # A block's slides grow as the square of its size, so the largest blocks may have to go without.
    by_size = ice.size.argsort(kind="stable")
    is_thin[by_size] &= np.where(is_thin, ice.size**2, 0)[by_size].cumsum() <= most_slides
    return is_thin


def _slides(ice: Ice, plain: Mask, on_thin_ice: Mask, attempt: Attempt) -> list[tuple[Ints, Ints, Ints]]:
    """Breadth-first search from every plain cell at once. A slide is coded as origin · size + end."""
    size, stride = len(plain), ice.maze.stride
    steps = -stride, -1, 1, stride
    bears = np.where(on_thin_ice, ice.capacity[ice.block_of], 0)
    origins, ends = steps_between(plain, on_thin_ice, stride)
    earlier, frontier = np.full(1, -1), origins * size + ends
    slides: list[tuple[Ints, Ints, Ints]] = []
    while len(frontier):
        attempt.poll()
        claim(_BYTES_PER_SLIDE * len(frontier), attempt)
        origins, ends = np.divmod(frontier, size)
        length = len(slides) + 1
        slides.append((origins, ends, np.full(len(ends), length)))
        onward = np.concatenate([frontier[bears[ends + step] > length] + step for step in steps])
        # The grid is bipartite, so a step that leads no farther leads back to the layer before.
        is_farther = earlier.take(earlier.searchsorted(onward), mode="clip") != onward
        earlier, frontier = frontier, np.unique(onward[is_farther], return_counts=True)[0]  # else it hashes, slowly
    return slides


def walk(ice: Ice, network: Network, route: Ints) -> tuple[str, int]:
    """The moves and the length of a route, with each slide filled in."""
    cells = [int(ice.maze.start)]
    for head, length in zip(network.cells[route].tolist(), network.lengths[route].tolist(), strict=True):
        cells += [head] if length == 1 else _slide(ice, cells[-1], head)
    return moves_along(cells, ice.maze.stride), len(cells) - 1


def _slide(ice: Ice, origin: int, end: int) -> list[int]:
    """The cells of a shortest way, by breadth-first search."""
    stride, ways, queue = ice.maze.stride, {origin: list[int]()}, [origin]
    while end not in ways:
        cell = queue.pop(0)
        for neighbour in (cell - stride, cell - 1, cell + 1, cell + stride):
            if neighbour not in ways and ice.block_of[neighbour] == ice.block_of[end]:
                ways[neighbour] = [*ways[cell], neighbour]
                queue.append(neighbour)
    return ways[end]
