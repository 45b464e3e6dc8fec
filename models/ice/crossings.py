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
from treadlight.models.network import Ints, Mask, Network, adjacency, distinct, route_network
from treadlight.puzzles.attempt import Attempt

_BYTES_PER_SLIDE = 120  # with its share of the distances; measured


def crossing_network(ice: Ice, most_slides: int, attempt: Attempt) -> Network:
    maze, usable = ice.maze, ice.bears_a_step
    on_thin_ice = usable & _thin_blocks(ice, most_slides)[ice.block_of]
    tails, heads = steps_between(usable, usable & ~on_thin_ice, maze.stride)
    parts = [(tails, heads, np.ones_like(tails)), *_slides(ice, usable & ~ice.is_ice, on_thin_ice, attempt)]
    tails, heads, lengths = map(np.concatenate, zip(*parts, strict=True))
    order = tails.argsort(kind="stable")
    attempt.poll()
    return route_network(tails[order], heads[order], maze.start, maze.goal, lengths[order])


def _thin_blocks(ice: Ice, most_slides: int) -> Mask:
    """Blocks that a crossing can outlast, by a double sweep for the diameter. Any choice would be sound."""
    graph = adjacency(*steps_between(ice.is_ice, ice.is_ice, ice.maze.stride), len(ice.is_ice))
    cells = ice.is_ice.nonzero()[0]
    blocks = ice.block_of[cells]
    farthest = ice.last_cell.copy()
    for _ in range(2):
        depth = csgraph.dijkstra(graph, indices=farthest, min_only=True)[cells]
        deepest = np.zeros(len(farthest))
        np.maximum.at(deepest, blocks, depth)
        is_deepest = depth == deepest[blocks]
        farthest[blocks[is_deepest]] = cells[is_deepest]
    is_thin: Mask = deepest + 1 > ice.capacity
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
        onward = distinct(np.concatenate([frontier[bears[ends + step] > length] + step for step in steps]))
        # The grid is bipartite, so a step that leads no farther leads back to the layer before.
        earlier, frontier = frontier, onward[earlier.take(earlier.searchsorted(onward), mode="clip") != onward]
    return slides


def is_undominated(network: Network, ice: Ice) -> Mask:
    """A slide is dominated if it can start later or end sooner, with a plain step in place of one on the ice.
    The route is as long as before and melts less, so a shortest route that melts least uses no such slide."""
    size, stride = len(ice.is_ice), ice.maze.stride
    is_plain = ice.bears_a_step & ~ice.is_ice
    slides = (network.lengths > 1).nonzero()[0]
    origins, ends, lengths = network.tails[slides], network.heads[slides], network.lengths[slides]
    codes = network.tails * size + network.heads
    order = codes.argsort(kind="stable")

    def has_shorter(origins: Ints, ends: Ints) -> Mask:
        wanted = origins * size + ends
        arcs = order.take(codes.searchsorted(wanted, sorter=order), mode="clip")
        is_there: Mask = codes[arcs] == wanted
        return is_there & (network.lengths[arcs] < lengths)

    steps = (-stride, -1, 1, stride)
    starts_later = np.any([is_plain[origins + step] & has_shorter(origins + step, ends) for step in steps], axis=0)
    needs_exit = {way_off: is_plain[ends + way_off] for way_off in steps}
    for back in steps:
        ends_sooner = ice.is_ice[ends + back] & has_shorter(origins, ends + back)
        for way_off in steps:
            needs_exit[way_off] &= ~(ends_sooner & is_plain.take(ends + back + way_off, mode="clip"))
    kept = np.ones(len(network), np.bool_)
    kept[slides] = ~starts_later & np.any(list(needs_exit.values()), axis=0)
    return kept


def walk(ice: Ice, network: Network, route: list[int]) -> tuple[str, int]:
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
