"""What the families draw with."""

from random import Random
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from treadlight.puzzles.grid import IceMaze, RoseGarden
from treadlight.puzzles.moves import offset


def below(rng: Random, limit: i64) -> i64:
    """A number from 0 to `limit - 1`. Only `random()` is promised to repeat across Python versions."""
    return int(rng.random() * float(limit))


def between(rng: Random, low: i64, high: i64) -> i64:
    return low + below(rng, high - low + 1)


@final
class Canvas:
    """A rectangle of letters. Outside it, reading gives 0 and painting does nothing."""

    def __init__(self, width: i64, height: i64, letter: str) -> None:
        self.width: Final = width
        self.height: Final = height
        self._letters: Final = vec[u8]([u8(ord(letter))] * (width * height))

    def contains(self, row: i64, column: i64) -> bool:
        return 0 <= row < self.height and 0 <= column < self.width

    def holds(self, row: i64, column: i64, letter: str) -> bool:
        return self.contains(row, column) and self._letters[row * self.width + column] == u8(ord(letter))

    def paint(self, row: i64, column: i64, letter: str) -> None:
        if self.contains(row, column):
            self._letters[row * self.width + column] = u8(ord(letter))

    def fill(self, top: i64, left: i64, height: i64, width: i64, letter: str) -> None:
        for row in range(top, top + height):
            for column in range(left, left + width):
                self.paint(row, column, letter)

    def stamp(self, top: i64, left: i64, rows: list[str]) -> None:
        for down, row in enumerate(rows):
            for across, letter in enumerate(row):
                self.paint(top + down, left + across, letter)

    def sprinkle(self, rng: Random, old: str, new: str, share: float) -> None:
        """Turn each `old` letter into `new` with the given probability."""
        for cell in range(len(self._letters)):
            if self._letters[cell] == u8(ord(old)) and rng.random() < share:
                self._letters[cell] = u8(ord(new))

    def beside(self, row: i64, column: i64, letter: str) -> i64:
        """How many of a cell's four neighbours hold a letter."""
        vertical = i64(self.holds(row - 1, column, letter)) + i64(self.holds(row + 1, column, letter))
        return vertical + i64(self.holds(row, column - 1, letter)) + i64(self.holds(row, column + 1, letter))

    def maze(self, start: tuple[i64, i64], goal: tuple[i64, i64]) -> IceMaze:
        self.paint(start[0], start[1], "S")
        self.paint(goal[0], goal[1], "G")
        return IceMaze(self._rows())

    def corner_to_corner(self) -> IceMaze:
        return self.maze((0, 0), (self.height - 1, self.width - 1))

    def maze_with_ends_anywhere(self, rng: Random) -> IceMaze:
        cells = self.width * self.height
        start = below(rng, cells)
        goal = (start + 1 + below(rng, cells - 1)) % cells
        return self.maze((start // self.width, start % self.width), (goal // self.width, goal % self.width))

    def garden(self) -> RoseGarden:
        self.paint(self.height // 2, self.width // 2, "P")
        return RoseGarden(self._rows())

    def _rows(self) -> list[str]:
        letters = bytes(self._letters).decode()
        return [letters[row * self.width : (row + 1) * self.width] for row in range(self.height)]


def step(direction: i64) -> tuple[i64, i64]:
    """The change of row and of column."""
    change = offset(direction, 1)
    return change * (1 - (direction & 1)), change * (direction & 1)
