"""Reads the judges' formats, from text that arrives in pieces."""

from typing import Final, final

from mypy_extensions import i64

from treadlight.puzzles.draft import GARDEN_LETTERS, MAX_SIDE, MAZE_LETTERS, Draft
from treadlight.puzzles.errors import InputError
from treadlight.puzzles.grid import Grid, IceMaze, RoseGarden
from treadlight.puzzles.words import counted

LONGEST_LINE: Final = 1 << 20
_LINE_FEED: Final = 10
_QUOTED: Final = 40


@final
class Scanner:
    """Collects finished grids in `grids`, which the caller empties between pieces."""

    def __init__(self) -> None:
        self.grids: list[Grid] = []
        self.line: i64 = 1
        self.ended = False
        self.ignored_from: i64 = 0  # the first line with text after the end marker
        self._unfinished_line = ""
        self._ascii = b""  # the text being scanned, with one byte for each character
        self._draft: Draft | None = None
        self._size_line: i64 = 0

    def feed(self, piece: str) -> None:
        """Scan more text, whose lines end in line feeds. On an error, `line` is the place."""
        text = self._unfinished_line + piece
        end: i64 = text.rfind("\n") + 1
        self._unfinished_line = text[end:]
        self._ascii = text.encode("ascii", "replace")
        at: i64 = 0
        while at < end and not self.ignored_from:
            at = self._scan_line(text, at) + 1
            self.line += 1
        if len(self._unfinished_line) > LONGEST_LINE and not self.ignored_from:
            if not self.ended:
                raise InputError(f"the line is longer than {LONGEST_LINE:,} characters")
            self.ignored_from = self.line

    def close(self) -> None:
        self.feed("\n")
        draft = self._draft
        if draft is not None:
            self.line = self._size_line
            raise InputError(f"a row is missing: the input ends after {_rows_so_far(draft)}")
        if not self._size_line:
            self.line = 1
            raise InputError("the input is empty: it holds no grid and no end marker")

    def _scan_line(self, text: str, at: i64) -> i64:
        """Return the index of the line's end."""
        at = _after_blanks(text, at)
        first: i64 = ord(text[at])
        draft = self._draft
        if first == _LINE_FEED:
            return at
        if self.ended:
            self.ignored_from = self.line
            return at
        if draft is None:
            return self._scan_size(text, at) if _is_digit(first) else self._skip_title(text, at)
        if _is_digit(first) and _line_at(text, at).replace(",", " ").split()[-1].isdigit():
            raise InputError(f"a row is missing: a size line comes after {_rows_so_far(draft)}")
        return self._scan_row(draft, text, at)

    def _scan_row(self, draft: Draft, text: str, at: i64) -> i64:
        try:
            end = draft.add_row(text, at)
        except InputError:
            if draft.rows_read == draft.height:  # the fault is in the grid, not in this row
                self.line = self._size_line
            raise
        if draft.rows_read == draft.height:
            self.grids.append(IceMaze(draft) if draft.is_maze else RoseGarden(draft))
            self._draft = None
        return end

    def _scan_size(self, text: str, start: i64) -> i64:
        width, at = _scan_number(text, start)
        has_comma = ord(text[at]) == ord(",")
        if has_comma:
            at = _after_blanks(text, at + 1)
        is_maze = _is_digit(ord(text[at]))
        height = width
        if is_maze:
            height, at = _scan_number(text, at)
        if ord(text[at]) != _LINE_FEED or (has_comma and not is_maze):
            raise InputError(_not_a_size(_line_at(text, start)))
        self._size_line = self.line
        if width == 0 and height == 0:
            self.ended = True
            return at
        draft = Draft(is_maze, width, height)
        if draft.add_plain_maze(self._ascii, at + 1):
            self.grids.append(IceMaze(draft))
            self.line += height
            return at + height * (width + 1)
        self._draft = draft
        return at

    def _skip_title(self, text: str, at: i64) -> i64:
        line = _line_at(text, at)
        letters = set("".join(line.upper().split()))
        is_row = letters <= set(MAZE_LETTERS) or letters <= set(GARDEN_LETTERS)
        if is_row and self._size_line:
            if self.grids:
                self.grids.pop()  # it was cut short, so its answer would mislead
            raise InputError(f"one row more than line {self._size_line} announced, or a size line is missing")
        if is_row or self._size_line or not line[0].isalpha():
            raise InputError(_not_a_size(line))
        return at + len(line)


def _scan_number(text: str, at: i64) -> tuple[i64, i64]:
    """The number at `text[at]`, capped just past the size limit, and where the next word starts."""
    number: i64 = 0
    while _is_digit(ord(text[at])):
        number = min(number * 10 + ord(text[at]) - ord("0"), MAX_SIDE + 1)
        at += 1
    return number, _after_blanks(text, at)


def _is_digit(code: i64) -> bool:
    return ord("0") <= code <= ord("9")


def _after_blanks(text: str, at: i64) -> i64:
    while True:
        code: i64 = ord(text[at])
        if ord(" ") < code <= ord("~") or code == _LINE_FEED or not (code == ord(" ") or chr(code).isspace()):
            return at
        at += 1


def _line_at(text: str, at: i64) -> str:
    return text[at : text.index("\n", at)]


def _rows_so_far(draft: Draft) -> str:
    return f"{draft.rows_read} of the grid's {counted(draft.height, 'row')}"


def _not_a_size(line: str) -> str:
    return f"expected a size line, WIDTH HEIGHT for a maze or N for a garden, but found {line[:_QUOTED]!r}"
