"""What a program has done on its tests so far."""

import math
from dataclasses import dataclass, field

from treadlight.crosscheck.clock import Deadline, OutOfTime
from treadlight.crosscheck.programs.verdicts import Run, Verdict

SECONDS_TO_START = 0.3  # at most, even for Java


@dataclass
class Tally:
    answered: set[int] = field(default_factory=set)  # the grids' hashes
    runs: int = 0
    sanitized_runs: int = 0
    start_up: float = 0  # the quickest run that ended
    slowest: Run | None = None  # of those accepted
    most_bytes: int = 0
    tests: dict[str, dict[str, object]] = field(default_factory=dict)  # each one's verdict and processor time
    failures: dict[Verdict, tuple[Run, int]] = field(default_factory=dict)  # each with the grids answered until then
    unfinished: dict[str, Run] = field(default_factory=dict)
    is_complete: bool = False  # no test was left unsent

    def add(self, name: str, runs: list[Run], deadline: Deadline) -> None:
        """The usual build's run comes first. If the deadline cut it short, it counts only if it was already long."""
        run, usual = runs[0], self.slowest.seconds if self.slowest else 0
        is_cut_short = run.verdict == Verdict.UNFINISHED and deadline.remaining() <= 0
        if is_cut_short and run.seconds < SECONDS_TO_START + 3 * usual:
            raise OutOfTime
        self.runs += 1
        self.sanitized_runs += sum(other.verdict == Verdict.ACCEPTED for other in runs[1:])
        failure = next((one for one in runs if one.has_failed), None)
        self.tests[name] = {"verdict": (failure or run).verdict, "seconds": round(run.ending.seconds, 3)}
        self.unfinished.pop(name, None)
        if run.verdict == Verdict.UNFINISHED and name:  # a piece with no name is sent again within its test
            self.unfinished[name] = run
        if run.ending.status is not None:
            self.start_up = min(self.start_up or math.inf, run.seconds)
        if run.verdict in (Verdict.ACCEPTED, Verdict.WRONG_ANSWER, Verdict.OUTPUT_FORMAT):
            self.answered.update(hash(result.grid) for result in run.input)
        if run.verdict == Verdict.ACCEPTED:
            self.slowest = max(self.slowest or run, run, key=lambda run: run.ending.seconds)
            self.most_bytes = max(self.most_bytes, run.ending.bytes)
        if failure:
            self.failures.setdefault(failure.verdict, (failure, max(1, len(self.answered))))
        if is_cut_short:
            raise OutOfTime
