"""Small pieces of messages."""

from collections.abc import Sequence
from typing import Final

_MOST_LINES: Final = 30
_LONGEST_LINE: Final = 160


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(lines: Sequence[str], indent: str = "") -> str:
    """A bounded amount of someone's text."""
    shown = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}..." for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append(f"... and {len(lines) - _MOST_LINES:,} more")
    return "".join(f"{indent}{harmless(line)}\n" for line in shown)


def harmless(line: str) -> str:
    """No control character can reach the terminal."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in line)
