"""Someone's program, and the verdict on one run of it."""

import math
import re
import signal
from enum import StrEnum
from operator import eq
from pathlib import Path
from typing import NamedTuple

from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.programs.running import Allowance, Command, Ending
from treadlight.crosscheck.programs.traces import sanitizer_finding
from treadlight.puzzles.attempt import MEGABYTE
from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.judge import MOST_MAZES, input_text
from treadlight.puzzles.result import Result

LEAST_SECONDS = 0.03  # shorter runs cannot be told apart

_MARGIN = 1.25  # copies run a little faster than the first, with warm caches
_EXTRA_SECONDS_ASLEEP = 2
_EXTRA_OUTPUT = 1 << 20
_LONGEST_ANSWER = 40
_SANITIZED_SHARE = 1 / 4  # of the timeout
_SANITIZERS_MEGABYTES = 1000
# Where the heap stays full, Java has no room to print a trace, and says so in other words.
_HEAP_IS_FULL = re.compile(rb"in thread .*java\.lang\.OutOfMemoryError|OutOfMemoryError thrown from the Uncaught")

type Input = tuple[Result, ...]  # the grids of one run, each with its right answer
type Test = tuple[str, Input]  # with its name


class Verdict(StrEnum):
    """The failures come first, in the order in which they are reported."""

    WRONG_ANSWER = "wrong answer"
    OUTPUT_FORMAT = "output format"
    RUN_TIME_ERROR = "run-time error"
    MEMORY_LIMIT = "memory limit"
    TIME_LIMIT = "time limit"
    UNFINISHED = "unfinished"  # stopped before its time limit, which settles nothing
    ACCEPTED = "accepted"


class Run(NamedTuple):
    input: Input
    ending: Ending
    lines: list[str]  # of its output
    verdict: Verdict
    detail: str
    sanitizer: str  # its finding
    is_sanitized: bool = False

    @property
    def seconds(self) -> float:
        """Working or asleep, but not waiting for a processor."""
        return self.ending.seconds + self.ending.idle

    @property
    def has_failed(self) -> bool:
        return self.verdict not in (Verdict.ACCEPTED, Verdict.UNFINISHED)

    @property
    def expected(self) -> list[str]:
        return [result.answer for result in self.input]

    @property
    def first_difference(self) -> int:
        """The index of the first grid that did not get its line, or of the last if all did."""
        pairs = enumerate(zip(self.lines, self.expected, strict=False))
        return min(next((at for at, (got, wanted) in pairs if got != wanted), len(self.lines)), len(self.input) - 1)


class Program(NamedTuple):
    name: str  # as the user gave it
    command: Command
    timeout: float
    megabytes: float
    source: Path | None = None
    sanitized: Command | None = None
    overhead: float = 0  # megabytes that a virtual machine may use besides
    built_as: str | None = None  # the name that the compiler demanded for the source

    def run(self, input: Input, deadline: Deadline, seconds: float = math.inf, text: str | None = None) -> Run:
        """With fewer `seconds` than the timeout, a slow run is left unfinished. `text` stands in for the judge's."""
        try:
            ending = self.command.execute(text or text_of(input), self._allowance(input, seconds), deadline)
        except OSError as error:
            raise UsageError(f"cannot start {self.name!r}: {error.strerror}") from None
        if self.source and self.built_as:
            errors = ending.errors.replace(f"({self.built_as}:".encode(), f"({self.source.name}:".encode())
            ending = ending._replace(errors=errors)
        finding, lines = sanitizer_finding(ending.errors.decode(errors="replace")), lines_of(ending.output)
        verdict = self._over_a_limit(input, ending) or _ended_badly(ending, finding) or _compared(lines, input)
        return Run(input, ending, lines, *verdict, finding)

    def run_sanitized(self, input: Input, deadline: Deadline, seconds: float = math.inf) -> Run:
        """This build is slow and large, so only a finding or a wrong output counts against it."""
        assert self.sanitized is not None
        build = self._replace(command=self.sanitized, overhead=_SANITIZERS_MEGABYTES)
        run = build.run(input, deadline, min(seconds, _SANITIZED_SHARE * self.timeout))._replace(is_sanitized=True)
        if run.verdict in (Verdict.MEMORY_LIMIT, Verdict.TIME_LIMIT) or (run.ending.status != 0 and not run.sanitizer):
            return run._replace(verdict=Verdict.UNFINISHED)
        return run

    def seconds_for_a_slow_grid(self, start_up: float) -> float:
        """An input may hold 40 grids, so one grid that costs a fortieth of the limit is enough to pass it."""
        return start_up + max(LEAST_SECONDS, _MARGIN * self.timeout / MOST_MAZES)

    def _allowance(self, input: Input, seconds: float) -> Allowance:
        share = min(1, seconds / self.timeout)
        return Allowance(
            seconds=share * self.timeout,
            idle=share * (self.timeout + _EXTRA_SECONDS_ASLEEP),
            bytes=int((self.megabytes + self.overhead) * MEGABYTE),
            most_output=_LONGEST_ANSWER * len(input) + _EXTRA_OUTPUT,
        )

    def _over_a_limit(self, input: Input, ending: Ending) -> tuple[Verdict, str] | None:
        limits = self._allowance(input, self.timeout)
        if len(ending.output) > limits.most_output:
            return Verdict.OUTPUT_FORMAT, "it printed over 1 MiB more than the answers"
        if ending.bytes > limits.bytes or _HEAP_IS_FULL.search(ending.errors):
            return Verdict.MEMORY_LIMIT, f"it needed more than {self.megabytes:,g} MB"
        if ending.seconds > limits.seconds:
            return Verdict.TIME_LIMIT, f"it needed more than {self.timeout:g} s of processor time"
        if ending.idle > limits.idle:
            return Verdict.TIME_LIMIT, f"it slept or waited for more than {limits.idle:g} s"
        return None


def _ended_badly(ending: Ending, finding: str) -> tuple[Verdict, str] | None:
    if finding:
        return Verdict.RUN_TIME_ERROR, "a sanitizer found an error"
    if ending.status is None:  # after the finding, since a sanitizer is slow to write its trace
        return Verdict.UNFINISHED, f"it was stopped after {ending.seconds + ending.idle:.1f} s"
    if ending.status < 0:
        return Verdict.RUN_TIME_ERROR, f"it was killed by signal {-ending.status} ({signal.strsignal(-ending.status)})"
    if ending.status:
        return Verdict.RUN_TIME_ERROR, f"it exited with status {ending.status}"
    if re.search(rb'Exception in thread "|Exception (ignored )?in thread .*\nTraceback', ending.errors):
        return Verdict.RUN_TIME_ERROR, "one of its threads ended with an uncaught exception"
    return None


def _compared(lines: list[str], input: Input) -> tuple[Verdict, str]:
    expected = [result.answer for result in input]
    if lines == expected:
        return Verdict.ACCEPTED, ""
    if not lines:
        return Verdict.WRONG_ANSWER, "it printed nothing"
    if "".join(lines) == "".join(expected) and len(lines) < len(expected):
        return Verdict.OUTPUT_FORMAT, "the answers are right, but the line breaks between them are missing"
    if numbers_in(lines) == numbers_in(expected):
        return Verdict.OUTPUT_FORMAT, "the numbers are right, but the text around them is not"
    if len(lines) != len(expected):
        return Verdict.WRONG_ANSWER, f"the number of lines is {len(lines):,}, not {len(expected):,}"
    return Verdict.WRONG_ANSWER, f"line {list(map(eq, lines, expected, strict=True)).index(False) + 1} differs"


def text_of(input: Input) -> str:
    return input_text([result.grid for result in input])


def lines_of(output: bytes) -> list[str]:
    """Trailing spaces, the kind of line end, and blank lines at the end are forgiven."""
    return [line.rstrip().decode(errors="replace") for line in output.rstrip().splitlines()]


def numbers_in(lines: list[str]) -> list[str]:
    return re.findall(r"-?[0-9]+", "\n".join(lines))


def size_of(input: Input) -> str:
    sizes = [f"{result.grid.width}×{result.grid.height}" for result in input]
    if len(input) > 1 and len({result.grid for result in input}) == 1:
        return f"{len(input)} copies of one {sizes[0]} grid"
    return f"{len(input)} grids" if len(input) > 2 else " then ".join(sizes)
