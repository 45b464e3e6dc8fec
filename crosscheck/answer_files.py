"""Holds the answers that files state, in `NAME.out` or `NAME.ans`, against what has been proved."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from treadlight.puzzles.attempt import NO_ROUTE
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import answer_line
from treadlight.puzzles.streams import decoded


class Entry(NamedTuple):
    """One grid of a file, with its line in the answer file."""

    path: Path
    grid: Grid
    stated: str | None
    place: str  # of that line

    def contradiction(self, low: int, high: int) -> str | None:
        """Given that `low ≤ answer ≤ high`: what is known of the answer, if that rules out the stated one."""
        if self.stated is None:
            return None
        number = re.search(r"-?\d{1,9}", self.stated)
        stated = NO_ROUTE if number is None or int(number[0]) < 0 else int(number[0])
        if low < high and not low <= stated <= high:
            return f"at least {low}" if stated < low else f"at most {high}"
        nearest = min(max(stated, low), high)
        line = answer_line(self.grid, None if nearest == NO_ROUTE else nearest)
        return None if line == self.stated else repr(line)


@dataclass
class AnswerCheck:
    compared: int = 0  # with a proved answer
    only_bounded: list[str] = field(default_factory=list)  # these lie within the bounds, but there is no proof
    without_answers: list[str] = field(default_factory=list)  # the inputs that have no answer file
    faults: list[str] = field(default_factory=list)

    def entries(self, path: Path, grids: Iterable[Grid]) -> Iterator[Entry]:
        """Pairs a file's grids with the answers beside it, and notes any that are missing or left over."""
        beside = (path.with_suffix(suffix) for suffix in (".ans", ".out"))  # beside a .ans, a .out is an attempt
        answer_file = next((file for file in beside if file != path and file.is_file()), None)
        if answer_file is None:
            self.without_answers.append(str(path))
            yield from (Entry(path, grid, None, "") for grid in grids)
            return
        with answer_file.open("rb") as stream:
            lines = filter(None, map(str.strip, "".join(decoded(stream)).splitlines()))
        for number, grid in enumerate(grids, 1):
            if (stated := next(lines, None)) is None:
                self.faults.append(f"{answer_file} has no answer for grid {number}")
            yield Entry(path, grid, stated, f"{answer_file}: grid {number}")
        if next(lines, None):
            self.faults.append(f"{answer_file} has more answers than {path} has grids")

    def add(self, entry: Entry, low: int, high: int) -> None:
        if truth := entry.contradiction(low, high):
            self.faults.append(f"{entry.place}: it says {entry.stated!r:.80}, but the answer is {truth}")
        elif entry.stated and low == high:
            self.compared += 1
        elif entry.stated:
            self.only_bounded.append(entry.place)
