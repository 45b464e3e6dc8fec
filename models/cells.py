"""Sets of a grid's cells, as masks by cell number, and the steps between them."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csgraph

from treadlight.models.network import Ints, Mask, adjacency


def steps_between(origins: Mask, destinations: Mask, stride: int) -> tuple[Ints, Ints]:
    """The tails and heads of all steps from one set of cells to another, sorted by tail."""
    cells = origins.nonzero()[0]
    neighbours = (cells[:, None] + (-stride, -1, 1, stride)).ravel()
    possible = destinations[neighbours].nonzero()[0]
    return cells[possible >> 2], neighbours[possible]


def regions(members: Mask, stride: int) -> Ints:
    """A label for each cell, which members share if they are connected. Any other cell has its own."""
    graph = adjacency(*steps_between(members, members, stride), len(members))
    # Every arc has its reverse, so the strong components are the components, and SciPy finds them sooner.
    return csgraph.connected_components(graph, connection="strong")[1].astype(np.intp)


def moves_along(cells: list[int], stride: int) -> str:
    letters = {-stride: "N", 1: "E", stride: "S", -1: "W"}
    return "".join([letters[after - before] for before, after in pairwise(cells)])
