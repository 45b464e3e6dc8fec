"""Pieces of both of `crosscheck`'s reports."""

import shlex
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from treadlight.commands.crosscheck import DEFAULT_TIME_LIMIT, DEFAULT_TIMEOUT

_MOST_LINES = 30
_LONGEST_LINE = 160


def listed(lines: Sequence[str], indent: str = "") -> str:
    """A bounded amount of someone's text, in which no control character can reach the terminal."""
    shown = [_harmless(line[:_LONGEST_LINE]) + "..." * (len(line) > _LONGEST_LINE) for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append(f"... and {len(lines) - _MOST_LINES:,} more")
    return "".join(f"{indent}{line}\n" for line in shown)


def excerpt(title: str, lines: Sequence[str]) -> str:
    return f"{title}:\n{listed(lines or ['(nothing)'], '    ')}\n"


def repeat_command(saved: Path, options: Namespace, against: str | None = None) -> str:
    words = ["crosscheck", f"./{saved}" if str(saved).startswith("-") else str(saved)]
    if against is not None:
        words += ["--against", against]
    if against is not None and options.timeout != DEFAULT_TIMEOUT:
        words += ["--timeout", f"{options.timeout:g}"]
    if options.time_limit != DEFAULT_TIME_LIMIT:
        words += ["--time-limit", f"{options.time_limit:g}"]
    return shlex.join(words)


def _harmless(line: str) -> str:
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in line)
