"""Grids of the regular kinds that a user would type first: tilings, stripes, rings and caves."""

import numpy as np
from numpy.random import Generator
from scipy.ndimage import uniform_filter

from treadlight import Grid, IceMaze, RoseGarden

_TERRAIN = {"ice": ".X#", "roses": ".R"}
_LONGEST_PERIOD = 7
_SLOPES = [(0, 1), (1, 0), (1, 1), (1, -1), (1, 2), (2, -1)]


def tiling(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    """Like the other patterns, it gives each cell's terrain as an index into `shares`."""
    return _repeated(rng.choice(len(shares), rng.integers(2, _LONGEST_PERIOD + 1, 2), p=shares), side)


def stripes(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    down, across = rng.choice(_SLOPES)
    rows, columns = np.indices((side, side))
    return _bands(rng, down * rows + across * columns, shares)


def rings(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    """Diamonds, circles or squares."""
    radii = np.linalg.norm(np.indices((side, side)) - side // 2, rng.choice([1, 2, np.inf]), axis=0)
    return _bands(rng, radii.astype(int), shares)


def caves(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    """Each terrain lies where its own smoothed noise is highest."""
    width = rng.integers(2, 6)
    return np.argmax([uniform_filter(rng.random((side, side)), width) + share / width for share in shares], axis=0)


PATTERNS = {"tilings": tiling, "stripes": stripes, "rings": rings, "caves": caves}


def patterned(puzzle: str, pattern: str, side: int, seed: int) -> Grid:
    """One seed gives the same tile at every side."""
    rng = np.random.default_rng(seed)
    terrain = _TERRAIN[puzzle]
    shares = rng.dirichlet([6, 6, 2][: len(terrain)])
    middle = side // 2
    ends = [((0, 0), (-1, -1)), ((middle, 0), (middle, -1)), ((0, 0), (middle, middle))][rng.integers(3)]
    cells = np.array(list(terrain))[PATTERNS[pattern](rng, side, shares)]
    if puzzle == "ice":
        return _maze(cells, *ends)
    cells[middle, middle] = "P"
    return RoseGarden(_rows(cells))


def tiled_maze(tile: list[str], side: int) -> IceMaze:
    return _maze(_repeated(np.array([list(row) for row in tile]), side), (0, 0), (-1, -1))


def _repeated(tile: np.ndarray, side: int) -> np.ndarray:
    return np.tile(tile, [side // length + 1 for length in tile.shape])[:side, :side]


def _bands(rng: Generator, places: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """A few cells are redrawn, or else one band of mountains would bar the way."""
    bands = rng.choice(len(shares), rng.integers(2, _LONGEST_PERIOD + 1), p=shares)
    is_redrawn = rng.random(places.shape) < rng.choice([0.01, 0.03, 0.1])
    return np.where(is_redrawn, rng.choice(len(shares), places.shape), bands[places % len(bands)])


def _maze(cells: np.ndarray, start: tuple[int, int], goal: tuple[int, int]) -> IceMaze:
    cells[start], cells[goal] = "S", "G"
    return IceMaze(_rows(cells))


def _rows(cells: np.ndarray) -> list[str]:
    return np.ascontiguousarray(cells).view(f"U{len(cells)}").ravel().tolist()
