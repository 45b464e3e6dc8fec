"""What both halves of `crosscheck` share: the plan, the files, and what ends a check early."""

import json
import math
import shlex
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path

from treadlight.api import has_route
from treadlight.backends import solver_named, tunings_for
from treadlight.commands.console import BAD_INPUT, DONE, FOUND_WRONG, INTERRUPTED, UNPROVED, Console, fresh_seed
from treadlight.commands.crosscheck import BACKEND_SECONDS, MAX_MEMORY, PROGRAM_SECONDS, TIME_LIMIT, TIMEOUT
from treadlight.commands.options import Options
from treadlight.crosscheck.answer_files import AnswerCheck, Entry
from treadlight.crosscheck.cases import input_files, judge_breach, save
from treadlight.crosscheck.clock import Deadline, Progress
from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.draft import MAX_SIDE
from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import PUZZLES, SMALLEST_SIDE
from treadlight.puzzles.signals import import_whole
from treadlight.puzzles.streams import read_file, read_stream
from treadlight.reports.common import Report, Saved


def run(options: Options, began: float, console: Console) -> int:
    _refuse_bad_options(options)
    check = Check(options, began, console)
    half = "check_programs" if options.against else "check_backends"
    report: Report = import_whole(f"treadlight.commands.{half}").run(check)
    status = DONE
    if isinstance(check.plan.deadline.progress.stopped_by, KeyboardInterrupt):
        status = INTERRUPTED
    elif report.is_wrong:
        status = FOUND_WRONG
    elif check.breaches or report.is_in_doubt:
        status = BAD_INPUT if check.breaches else UNPROVED
    if options.json:
        facts = {"status": status, **report.facts, "judge_limits": check.breaches if options.judge_limits else None}
        console.write(json.dumps(facts, default=vars) + "\n")
    else:
        is_legal = options.judge_limits and not check.breaches
        console.write(f"{report.text}The judge could send every file.\n" if is_legal else report.text)
    for file, breach in check.breaches.items():
        console.say(f"{file}: the judge could not send this: {breach}")
    return status


def plan_for(options: Options, began: float, seconds: float, time_limit: float, console: Console) -> Plan:
    """From the options that `treadlight suite` has too. It ends after `seconds`, unless `--time` is given."""
    smallest = SMALLEST_SIDE[options.puzzle or "ice"]
    if options.max_size and not smallest <= options.max_size <= MAX_SIDE:
        raise UsageError(f"--max-size must be from {smallest} to {MAX_SIDE} for {options.puzzle or 'ice'}")
    deadline = Deadline(began + (options.time or seconds), bool(options.time), Progress(console.progress))
    seed = fresh_seed() if options.seed is None else options.seed
    return Plan(solver_named, tunings_for, seed, deadline, time_limit, options.max_size)


def _refuse_bad_options(options: Options) -> None:
    if options.against and not options.puzzle and not options.paths:
        raise UsageError("--against needs --puzzle ice or --puzzle roses, to know what the program solves")
    if options.against and options.backend:
        raise UsageError("--backend and --against are separate checks: give one of them")
    if options.judge_limits and not options.paths:
        raise UsageError("--judge-limits checks files, so it needs a PATH")
    if Path(options.out).is_file():
        raise UsageError(f"--out needs a folder, but {options.out} is a file")
    for name in options.backend:
        solver_named(name)  # a name that cannot be loaded is refused now


class Check:
    def __init__(self, options: Options, began: float, console: Console) -> None:
        self.options = options
        self.puzzles = [options.puzzle] if options.puzzle else list(PUZZLES)
        seconds: float = PROGRAM_SECONDS * len(set(options.against)) or BACKEND_SECONDS
        seconds = math.inf if options.examples or options.paths else seconds
        plan, named = plan_for(options, began, seconds, options.time_limit, console), dict.fromkeys(options.backend)
        self.plan = plan._replace(examples=options.examples, jobs=options.jobs, named=tuple(named))
        self.seed = None if options.paths else plan.seed
        self.answers = AnswerCheck() if options.paths else None
        self.breaches: dict[str, str] = {}
        self._grids = {file: self._read(file, console) for file in dict.fromkeys(input_files(options.paths))}

    def _read(self, file: Path, console: Console) -> Iterable[Grid]:
        """Lazily, unless the whole file must be held to the judge's limits."""
        if not self.options.judge_limits:
            return (grid for batch in read_file(str(file), console.say) for grid in batch)
        text = file.read_bytes()
        grids = [grid for batch in read_stream(BytesIO(text), str(file), console.say) for grid in batch]
        if breach := judge_breach(text, grids, has_route, self.plan.max_size):
            self.breaches[str(file)] = breach
        return grids

    def entries(self, answers: AnswerCheck) -> Iterator[Entry]:
        options, puzzles = self.options, set()
        every_entry = (entry for file, grids in self._grids.items() for entry in answers.entries(file, grids))
        for entry in islice((entry for entry in every_entry if entry.grid.puzzle in self.puzzles), options.examples):
            puzzles.add(entry.grid.puzzle)
            if options.against and len(puzzles) > 1:
                raise UsageError("the files hold both puzzles: say which the program solves with --puzzle")
            yield entry
        if options.puzzle and not puzzles:
            raise UsageError(f"the files hold no grid of --puzzle {options.puzzle}")

    def save(self, grids: list[Grid], answers: list[str], *options: str) -> Saved:
        """The command that repeats a failure has these `options`, and any limits that the user changed."""
        try:
            path = str(save(Path(self.options.out), grids, answers))
        except OSError as error:
            return Saved(None, None, f"{error.filename}: {error.strerror}")
        words = ["crosscheck", f"./{path}" if path.startswith("-") else path, *options]
        for limit in TIMEOUT, MAX_MEMORY, TIME_LIMIT:
            if (given := getattr(self.options, limit.attribute)) != limit.default:
                words += [limit.names[0], f"{given:g}"]
        return Saved(path, shlex.join(words))

    def stops(self) -> list[str]:
        """As a doubt: what ended the check early, if anything did."""
        stop = self.plan.deadline.progress.stopped_by
        return [] if stop is None else [f"the check is unfinished: {str(stop) or 'it was interrupted'}"]
