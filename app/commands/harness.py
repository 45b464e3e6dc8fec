"""Hands the harness its backends and its programs, for `crosscheck` and `treadlight suite`."""

from collections.abc import Sequence
from pathlib import Path

from treadlight.backends import BACKENDS, solver_named, tunings_of
from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.plan import Backends
from treadlight.crosscheck.programs.building import BuildError, program_for
from treadlight.crosscheck.programs.verdicts import Program
from treadlight.crosscheck.puzzle import Puzzle
from treadlight.puzzles.draft import MAX_SIDE
from treadlight.puzzles.errors import UsageError
from treadlight.reports.common import listed


def backends() -> Backends:
    return Backends(tuple(BACKENDS), solver_named, tunings_of)


def check_max_size(size: int | None, puzzle: Puzzle) -> None:
    if size is not None and not puzzle.smallest_side <= size <= MAX_SIDE:
        raise UsageError(f"--max-size must be from {puzzle.smallest_side} to {MAX_SIDE} for {puzzle.name}")


def programs(
    names: Sequence[str], timeout: float, megabytes: float, scratch: Path, deadline: Deadline
) -> list[Program]:
    try:
        return [program_for(name, timeout, megabytes, scratch, deadline) for name in dict.fromkeys(names)]
    except BuildError as error:
        raise UsageError(f"{error}:\n{listed(error.messages.expandtabs().splitlines())}".rstrip()) from None
