"""The two kinds of grid."""

from collections.abc import Iterable
from typing import Final, cast, final

from mypy_extensions import i64

from treadlight.puzzles.draft import Draft
from treadlight.puzzles.errors import InputError

_LONGEST_REPR: Final = 500


class Grid:
    """An immutable grid of either puzzle. `rows`, `width` and `height` describe it."""

    def __init__(self, draft: Draft) -> None:
        self._width: Final = draft.width
        self._height: Final = draft.height
        self.cells: Final = draft.cells()  # the layout that the backends index, described in `draft`
        self.side: Final[int] = max(draft.width, draft.height)  # the longer one
        self.stride: Final = draft.width + 1
        self.start: Final = draft.start  # the cell of `S` or `P`

    @property
    def puzzle(self) -> str:
        return "ice" if isinstance(self, IceMaze) else "roses"

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return self._height

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(self.cells.decode().split())

    def cell_at(self, row: i64, column: i64) -> i64:
        return (row + 1) * self.stride + column

    def position(self, cell: i64) -> tuple[int, int]:
        """The row and column of a cell, counted from 0 at the top left."""
        return cell // self.stride - 1, cell % self.stride

    def with_rows(self, rows: Iterable[str]) -> Grid:
        """Another grid of the same puzzle."""
        return IceMaze(rows) if isinstance(self, IceMaze) else RoseGarden(rows)

    def oriented(self, way: int) -> Grid:
        """One of its eight turns and reflections, none of which changes the answer. Way 0 is the grid itself."""
        rows = [row[::-1] if way & 1 else row for row in self.rows]
        if way & 2:
            rows.reverse()
        if way & 4:
            letters = "".join(rows)
            rows = [letters[column :: self._width] for column in range(self._width)]
        return self.with_rows(rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self.cells == other.cells

    def __hash__(self) -> int:
        return hash(self.cells)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rows,)

    def __repr__(self) -> str:
        if self._width * self._height > _LONGEST_REPR:
            return f"<{type(self).__name__} {self._width}×{self._height}>"
        return f"{type(self).__name__}({list(self.rows)!r})"

    def __str__(self) -> str:
        return self.cells.decode().strip()


@final
class IceMaze(Grid):
    """An Ice Maze, from rows of `.` plain, `#` mountain, `X` ice, one start `S` and one goal `G`."""

    def __init__(self, rows: Iterable[str] | Draft) -> None:
        draft = rows if isinstance(rows, Draft) else _drafted(rows, True)
        self.goal: Final = draft.goal
        super().__init__(draft)


@final
class RoseGarden(Grid):
    """A square garden of odd side, from rows of `.` bare, `R` rose and the plinth `P` at the centre."""

    def __init__(self, rows: Iterable[str] | Draft) -> None:
        super().__init__(rows if isinstance(rows, Draft) else _drafted(rows, False))


def _drafted(rows: object, is_maze: bool) -> Draft:
    lines = _lines(rows)
    width = len("".join(lines[0].split())) if is_maze and lines else len(lines)
    if not is_maze and lines and len("".join(lines[0].split())) != width:
        raise InputError(f"a garden is square, so each of its rows needs {width} cells; row 1 does not")
    draft = Draft(is_maze, width, len(lines))
    for line in lines:
        try:
            draft.add_row(line + "\n", 0)
        except InputError as error:
            place = f"row {draft.rows_read + 1}: " if draft.rows_read < draft.height else ""
            raise InputError(f"{place}{error}") from None
    return draft


def _lines(rows: object) -> list[str]:
    if isinstance(rows, str):
        raise TypeError("rows must be a list of strings, not one string: try text.splitlines()")
    if isinstance(rows, bytes) or not hasattr(rows, "__iter__"):
        raise TypeError(f"rows must be a list of strings, not {type(rows).__name__}")
    lines: list[str] = []
    for row in cast(Iterable[object], rows):
        if not isinstance(row, str):
            raise TypeError(f"each row must be a string, not {type(row).__name__}")
        line = row.strip()
        if "\n" in line or "\r" in line:
            raise InputError(f"row {len(lines) + 1}: a row cannot hold a line break")
        if line:
            lines.append(line)
    return lines
