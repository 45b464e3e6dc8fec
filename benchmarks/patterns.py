"""Grids of the regular kinds that a user would type first."""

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
    return _bands(rng, _radii(rng, side).astype(int), shares)


def caves(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    """Each terrain lies where its own smoothed noise is highest."""
    width = rng.integers(2, 6)
    return np.argmax([uniform_filter(rng.random((side, side)), width) + share / width for share in shares], axis=0)


def diagonals(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    """Unlike `stripes`, these and the patterns below have no flaw, so a great many routes tie."""
    down, across = rng.choice(_SLOPES)
    rows, columns = np.indices((side, side))
    period = rng.integers(3, _LONGEST_PERIOD + 1)
    return (down * rows + across * columns) % period >= rng.integers(1, period)


def targets(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    """Whole rings."""
    period = rng.integers(2, _LONGEST_PERIOD + 1)
    return _radii(rng, side).astype(int) % period >= rng.integers(1, period)


def dots(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    period = rng.integers(5, 15)
    return _either_way(rng, _repeated(_radii(rng, period) < period * rng.uniform(0.3, 0.5), side))


def bricks(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    height, width = rng.integers(2, 6), rng.integers(4, 11)
    rows, columns = np.indices((side, side))
    return (rows % height > 0) & ((columns + rows // height % 2 * (width // 2)) % width > 0)


def letters(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    """A tiling of U, L, T or H."""
    tile = np.zeros(rng.integers(4, 9, 2), bool)
    left, right, foot, top = np.s_[1:, 1], np.s_[1:, -1], np.s_[-1, 1:], np.s_[1, 1:]
    stem, bar = np.s_[1:, tile.shape[1] // 2], np.s_[len(tile) // 2, 1:]
    for stroke in [(left, foot, right), (left, foot), (top, stem), (left, bar, right)][rng.integers(4)]:
        tile[stroke] = True
    return _repeated(tile, side)


def fractals(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    """Sierpiński's carpet or triangle, or Vicsek's cross."""
    motifs = [[1, 1, 1], [1, 0, 1], [1, 1, 1]], [[1, 0], [1, 1]], [[0, 1, 0], [1, 1, 1], [0, 1, 0]]
    figure = motif = np.array(motifs[rng.integers(len(motifs))], bool)
    while len(figure) < side:
        figure = np.kron(motif, figure)
    return _either_way(rng, figure[:side, :side])


def hedge_maze(rng: Generator, side: int, shares: np.ndarray) -> np.ndarray:
    """A maze carved depth first, whose hedges and paths are a few cells wide."""
    width = rng.integers(2, 5)
    size = side // width + 2
    hedges, trail = np.ones((size, size), bool), [(0, 0)]
    hedges[0, 0] = False
    while trail:
        down, across = trail[-1]
        beside = [(down - 2, across), (down, across + 2), (down + 2, across), (down, across - 2)]
        if uncarved := [room for room in beside if min(room) >= 0 and max(room) < size and hedges[room]]:
            room = uncarved[rng.integers(len(uncarved))]
            hedges[room] = hedges[(down + room[0]) // 2, (across + room[1]) // 2] = False
            trail.append(room)
        else:
            trail.pop()
    return hedges.repeat(width, 0).repeat(width, 1)[:side, :side]


PATTERNS = {
    "tilings": tiling,
    "stripes": stripes,
    "rings": rings,
    "caves": caves,
    "diagonals": diagonals,
    "targets": targets,
    "dots": dots,
    "bricks": bricks,
    "letters": letters,
    "fractals": fractals,
    "hedge-mazes": hedge_maze,
}


def patterned(puzzle: str, pattern: str, side: int, seed: int) -> Grid:
    """One seed gives the same tile at every side."""
    rng = np.random.default_rng(seed)
    terrain = _TERRAIN[puzzle]
    shares = rng.dirichlet([6, 6, 2][: len(terrain)])
    middle = side // 2
    ends = [((0, 0), (-1, -1)), ((middle, 0), (middle, -1)), ((0, 0), (middle, middle))][rng.integers(3)]
    cells = np.array(list(terrain))[PATTERNS[pattern](rng, side, shares).astype(int)]
    if puzzle == "ice":
        return _maze(cells, *ends)
    cells[middle, middle] = "P"
    return RoseGarden(_rows(cells))


def tiled_maze(tile: list[str], side: int) -> IceMaze:
    return _maze(_repeated(np.array([list(row) for row in tile]), side), (0, 0), (-1, -1))


def _radii(rng: Generator, side: int) -> np.ndarray:
    """Each cell's distance from the middle, by a measure whose rings are diamonds, circles or squares."""
    return np.linalg.norm(np.indices((side, side)) - side // 2, rng.choice([1, 2, np.inf]), axis=0)


def _either_way(rng: Generator, figure: np.ndarray) -> np.ndarray:
    return ~figure if rng.random() < 1 / 3 else figure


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
