"""Holds the answers that files state against what has been proved."""

import math
import re
from dataclasses import dataclass, field

from treadlight.crosscheck.cases import Entry
from treadlight.puzzles.judge import answer_line


@dataclass
class AnswerCheck:
    compared: int = 0  # with a proved answer
    only_bounded: list[str] = field(default_factory=list)  # these lie within the bounds, but there is no proof
    without_answers: list[str] = field(default_factory=list)  # the inputs that have no answer file
    faults: list[str] = field(default_factory=list)

    def add(self, entry: Entry, low: float, high: float) -> None:
        """`low ≤ answer ≤ high` has been shown for the entry's grid. No route counts as an infinite answer."""
        place = f"{entry.answer_file}: grid {entry.number}"
        if entry.answer_file is None:
            if self.without_answers[-1:] != [str(entry.path)]:
                self.without_answers.append(str(entry.path))
        elif entry.grid is None:
            self.faults.append(f"{entry.answer_file} has more answers than {entry.path} has grids")
        elif entry.stated is None:
            self.faults.append(f"{entry.answer_file} has no answer for grid {entry.number}")
        elif (truth := contradiction(entry, low, high)) is not None:
            self.faults.append(f"{place}: it says {entry.stated[:80]!r}, but the answer is {truth}")
        elif low == high:
            self.compared += 1
        else:
            self.only_bounded.append(place)


def contradiction(entry: Entry, low: float, high: float) -> str | None:
    """What is known of the answer, if that rules out the stated one."""
    if entry.grid is None or entry.stated is None:
        return None
    number = re.search(r"-?\d{1,9}", entry.stated)
    stated = math.inf if number is None or int(number[0]) < 0 else int(number[0])
    if low < high and not low <= stated <= high:
        return f"at least {low:.0f}" if stated < low else f"at most {high:.0f}"
    nearest = min(max(stated, low), high)
    line = answer_line(entry.grid, None if nearest == math.inf else int(nearest))
    return None if line == entry.stated else repr(line)
