"""Pieces of both reports."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from treadlight.crosscheck.answer_files import AnswerCheck
from treadlight.crosscheck.cases import save
from treadlight.puzzles.draft import counted
from treadlight.puzzles.grid import Grid

_MOST_LINES = 30
_LONGEST_LINE = 160


@dataclass
class Saved:
    path: str | None
    repeat: str | None
    error: str | None = None  # a failure is still reported if it cannot be saved

    def text(self) -> str:
        return f"Not saved: {self.error}\n" if self.error else f"Saved:  {self.path}\nRepeat: {self.repeat}\n"


@dataclass
class Saver:
    folder: Path
    options: Sequence[str]  # those that a repeat needs

    def save(self, grids: Sequence[Grid], answers: Sequence[str], against: str | None = None) -> Saved:
        try:
            path = str(save(self.folder, grids, answers))
        except OSError as error:
            return Saved(None, None, f"{error.filename}: {error.strerror}")
        words = ["crosscheck", f"./{path}" if path.startswith("-") else path]
        if against:
            words += ["--against", against]
        return Saved(path, shlex.join([*words, *self.options]))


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


def listed(lines: Sequence[str], indent: str = "") -> str:
    """A bounded amount of someone's text."""
    shown = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}..." for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append(f"... and {len(lines) - _MOST_LINES:,} more")
    return "".join(f"{indent}{harmless(line)}\n" for line in shown)


def excerpt(title: str, lines: Sequence[str]) -> str:
    return f"{title}:\n{listed(lines or ['(nothing)'], '    ')}\n"


def harmless(line: str) -> str:
    """No control character can reach the terminal."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in line)


def sentence(words: str) -> str:
    stop = "" if words.endswith((".", "?", "'")) else "."
    return f"{words[:1].upper()}{words[1:]}{stop}"


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first column goes to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("   ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows)
    return "".join(f"{line.rstrip()}\n" for line in lines)
