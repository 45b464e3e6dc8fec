"""Turns rows of text into a grid's cells, checking each row as it comes.

Cells are kept as bytes, row by row. An `OFF_GRID` byte ends each row, and a row of them lies above
and below, so every cell has four neighbours: at `cell ± 1` and `cell ± stride`.
"""

from typing import Final, final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from treadlight.puzzles.errors import InputError
from treadlight.puzzles.words import counted

MAX_SIDE: Final = 4001

OFF_GRID: Final = 10  # a line feed
MOUNTAIN: Final = 35  # "#"
ICE: Final = 88  # "X"
ROSE: Final = 82  # "R"

MAZE_LETTERS: Final = ".#XSG"
GARDEN_LETTERS: Final = ".RP"
_SPACE: Final = 32
_ASCII: Final = 128


def _spellings(letters: str) -> bytes:
    """For each ASCII code, the cell that it spells in either case, or 0."""
    return bytes([ord(chr(code).upper()) if chr(code).upper() in letters else 0 for code in range(_ASCII)])


_MAZE_TERRAIN: Final = _spellings(".#X")
_IS_MAZE_TERRAIN: Final = vec[u8](bytes([chr(code) in ".#X" for code in range(256)]))
_GARDEN_TERRAIN: Final = _spellings(".R")
_LANDMARK_SPELLINGS: Final = _spellings("SGP")


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Draft:
    """A grid of a known size, part read. Its errors give the cause; the caller knows the place."""

    def __init__(self, is_maze: bool, width: i64, height: i64) -> None:
        self.is_maze = is_maze
        self.width = width
        self.height = height
        self.rows_read: i64 = 0
        self.start: i64 = 0
        self.goal: i64 = 0
        self._cells = BytesWriter()
        if width < 1 or height < 1:
            raise InputError("a grid needs at least one row and one column")
        if width > MAX_SIDE or height > MAX_SIDE:
            raise InputError(f"the grid is too large: the limit is {MAX_SIDE} cells a side")
        if not is_maze and width % 2 == 0:
            raise InputError(f"a garden's side must be odd, so that it has a centre, but it is {width}")
        self._margin: Final = b"\n" * (width + 1)
        self._cells.write(self._margin)

    def add_row(self, text: str, at: i64) -> i64:
        """Read the row that starts at `text[at]`, and return the index of its line feed."""
        terrain = _MAZE_TERRAIN if self.is_maze else _GARDEN_TERRAIN
        cells = self._cells
        row_start: i64 = len(cells)
        while True:
            code: i64 = ord(text[at])
            if code < _ASCII and terrain[code]:
                cells.append(terrain[code])
            elif code == OFF_GRID:
                break
            elif code != _SPACE:
                self._add_rare(code)
            at += 1
        if len(cells) - row_start != self.width:
            raise InputError(self._wrong_length(len(cells) - row_start))
        cells.append(OFF_GRID)
        self.rows_read += 1
        if self.rows_read == self.height:
            self._finish()
        return at

    def add_plain_maze(self, text: bytes, at: i64) -> bool:
        """Read all the rows from `text[at]` on, if they are spelt just as the judge spells them. If not, read none."""
        stride = self.width + 1
        end = at + self.height * stride
        if not self.is_maze or end > len(text):
            return False
        start = goal = line_end = at - 1
        is_terrain = _IS_MAZE_TERRAIN
        for index in range(at, end):
            letter = i64(text[index])
            if is_terrain[letter]:
                continue
            if letter == OFF_GRID and index == line_end + stride:
                line_end = index
            elif letter == ord("S") and start < at:
                start = index
            elif letter == ord("G") and goal < at:
                goal = index
            else:
                return False
        if min(start, goal) < at or line_end != end - 1:
            return False
        self.start, self.goal, self.rows_read = start - at + stride, goal - at + stride, self.height
        self._cells.write(text[at:end])
        self._cells.write(self._margin)
        return True

    def cells(self) -> bytes:
        return self._cells.getvalue()

    def _add_rare(self, code: i64) -> None:
        """Take a landmark, pass over white space, and refuse anything else."""
        letter: i64 = _LANDMARK_SPELLINGS[code] if code < _ASCII else 0
        here: i64 = len(self._cells)
        if self.is_maze and letter == ord("G"):
            if self.goal:
                raise InputError("a second G: a maze has one goal")
            self.goal = here
        elif letter == (ord("S") if self.is_maze else ord("P")):
            if self.start:
                raise InputError(
                    "a second S: a maze has one start" if self.is_maze else "a second P: a garden has one plinth"
                )
            self.start = here
        elif chr(code).isspace():
            return
        else:
            raise InputError(self._unknown(chr(code)))
        self._cells.append(u8(letter))
        if not self.is_maze and here != (self.width // 2 + 1) * (self.width + 1) + self.width // 2:
            centre = self.width // 2 + 1
            raise InputError(f"the plinth P is off centre: it belongs in row {centre}, column {centre}")

    def _finish(self) -> None:
        if not self.start:
            raise InputError("the maze has no start S" if self.is_maze else "the garden has no plinth P")
        if self.is_maze and not self.goal:
            raise InputError("the maze has no goal G")
        self._cells.write(self._margin)

    def _unknown(self, character: str) -> str:
        kind, letters = ("maze", MAZE_LETTERS) if self.is_maze else ("garden", GARDEN_LETTERS)
        return f"unknown character {character!r}: a {kind} is made of {' '.join(letters)}"

    def _wrong_length(self, length: i64) -> str:
        size = "short" if length < self.width else "long"
        cause = f"the row is too {size}: it has {counted(length, 'cell')}, not {self.width}"
        if self.rows_read == 0 and length == self.height:
            return f"{cause}; width and height look swapped (the size line is WIDTH HEIGHT)"
        return cause
