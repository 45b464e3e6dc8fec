"""Sets of a grid's cells, as masks by cell number, and the steps between them."""

import numpy as np
from scipy import ndimage

from treadlight.models.network import Ints, Mask

_SIDES = ndimage.generate_binary_structure(2, 1)  # to make this for each call would double the time on a small grid


def steps_between(origins: Mask, destinations: Mask, stride: int) -> tuple[Ints, Ints]:
    """The tails and heads of all steps from one set of cells to another, sorted by tail."""
    cells = origins.nonzero()[0]
    neighbours = (cells[:, None] + (-stride, -1, 1, stride)).ravel()
    possible = destinations[neighbours].nonzero()[0]
    return cells[possible >> 2], neighbours[possible]


def regions(members: Mask, stride: int) -> Ints:
    """Numbers each connected set of members from 1, and gives every other cell 0."""
    labels: Ints = ndimage.label(members.reshape(-1, stride), _SIDES)[0]
    return labels.ravel().astype(np.intp)


def moves_along(cells: Ints | list[int], stride: int) -> str:
    letters = {-stride: "N", 1: "E", stride: "S", -1: "W"}
    return "".join([letters[step] for step in np.diff(cells).tolist()])
