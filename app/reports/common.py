"""Pieces of both reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from treadlight.crosscheck.answer_files import AnswerCheck
from treadlight.puzzles.words import counted, listed

_BEFORE_A_COMMAND = "To look into it:"


class Report(NamedTuple):
    is_wrong: bool
    is_in_doubt: bool
    facts: dict[str, Any]  # what `--json` prints
    text: str


@dataclass
class Saved:
    path: str | None
    repeat: str | None
    error: str | None = None  # a failure is still reported if it cannot be saved

    def advice(self) -> str:
        return f"Its input was not saved: {self.error}" if self.error else f"{_BEFORE_A_COMMAND} {self.repeat}"

    def text(self) -> str:
        return f"Not saved: {self.error}\n" if self.error else f"Saved:  {self.path}\nRepeat: {self.repeat}\n"


def source_of(seed: int | None) -> str:
    return "" if seed is None else f" (--seed {seed})"


def answers_text(check: AnswerCheck | None) -> str:
    """Which stated answers were compared, and which were not."""
    if check is None:
        return ""
    text = listed(check.faults)
    if check.faults:
        text += f"Found {counted(len(check.faults), 'fault')} in the answer files.\n"
    if check.compared:
        text += f"Compared {counted(check.compared, 'stated answer')} with the proved one, and found each right.\n"
    if check.only_bounded:
        text += f"Within the bounds, but not proved:\n{listed(check.only_bounded, '    ')}"
    if check.without_answers:
        text += f"Not compared, as no NAME.out or NAME.ans lies beside:\n{listed(check.without_answers, '    ')}"
    return text


def excerpt(title: str, lines: Sequence[str]) -> str:
    return f"{title}:\n{listed(lines or ['(nothing)'], '    ')}\n"


def sentence(words: str) -> str:
    stop = "" if words.endswith((".", "?", "'")) or _BEFORE_A_COMMAND in words else "."
    return f"{words[:1].upper()}{words[1:]}{stop}"


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first column goes to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("   ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:], strict=True)]) for row in rows)
    return "".join(f"{line.rstrip()}\n" for line in lines)
