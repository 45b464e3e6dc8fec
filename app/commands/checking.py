"""What both halves of `crosscheck` share: the plan, the files, and what ends a check early."""

import json
import math
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from treadlight.api import has_route
from treadlight.backends import solver_named
from treadlight.commands import defaults, harness
from treadlight.commands.console import BAD_INPUT, DONE, FOUND_WRONG, INTERRUPTED, UNPROVED, Console, fresh_seed
from treadlight.crosscheck.cases import Entry, entries, input_files, judge_breach
from treadlight.crosscheck.clock import Deadline, Progress
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.pool import WorkerLost
from treadlight.crosscheck.puzzle import PUZZLES
from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.signals import import_whole
from treadlight.reports.common import Saver

_REPEATED_OPTIONS = {"timeout": defaults.TIMEOUT, "max_memory": defaults.MAX_MEMORY, "time_limit": defaults.TIME_LIMIT}


def run(options: Namespace, began: float, console: Console) -> int:
    check = Check(options, began, console)
    half = "check_programs" if options.against else "check_backends"
    report = import_whole(f"treadlight.commands.{half}").run(check)
    breaches = check.judge_breaches() if options.judge_limits and not check.was_interrupted else None
    outcomes = [
        (check.was_interrupted, INTERRUPTED),
        (report.found_wrong(), FOUND_WRONG),
        (breaches, BAD_INPUT),
        (report.is_in_doubt(), UNPROVED),
    ]
    status = next((status for holds, status in outcomes if holds), DONE)
    if options.json:
        console.write(json.dumps({"status": status, **asdict(report), "judge_limits": breaches}) + "\n")
    else:
        report.show(console.write)
        if breaches == {}:
            console.write("The judge could send every file.\n")
    for file, breach in (breaches or {}).items():
        console.say(f"{file}: the judge could not send this: {breach}")
    return status


class Check:
    def __init__(self, options: Namespace, began: float, console: Console) -> None:
        self.options = options
        self._console = console
        self.puzzles = [PUZZLES[options.puzzle]] if options.puzzle else list(PUZZLES.values())
        self._refuse_bad_options()
        self.files = input_files(options.paths)
        self.plan = Plan(
            backends=harness.backends(),
            seed=fresh_seed() if options.seed is None else options.seed,
            examples=options.examples,
            max_size=options.max_size,
            deadline=Deadline(began + self._seconds(), options.time is not None, Progress(console.progress)),
            time_limit=options.time_limit,
            jobs=options.jobs,
            named=tuple(dict.fromkeys(options.backend)),
        )
        for name in self.plan.named:
            solver_named(name)  # a name that cannot be loaded is refused now
        self.seed = None if options.paths else self.plan.seed
        changed = [name for name, default in _REPEATED_OPTIONS.items() if getattr(options, name) != default]
        words = [(f"--{name.replace('_', '-')}", f"{getattr(options, name):g}") for name in changed]
        words += [("--backend", name) for name in self.plan.named]
        self.saver = Saver(Path(options.out), [word for pair in words for word in pair])
        self.doubts: list[str] = []
        self.was_interrupted = False
        self._breaches: dict[str, str | None] = {}

    def judge_breaches(self) -> dict[str, str]:
        for file in self.files:
            if str(file) not in self._breaches:  # the check ended before it
                self._entries_of(file)
        return {file: breach for file, breach in self._breaches.items() if breach}

    def _entries_of(self, file: Path) -> Iterable[Entry]:
        if not self.options.judge_limits:
            return entries(file, self._console.say)
        text = file.read_bytes()
        found = list(entries(file, self._console.say, text))
        grids = [entry.grid for entry in found if entry.grid]
        self._breaches[str(file)] = judge_breach(text, grids, has_route, self.options.max_size)
        return found

    @contextmanager
    def keeping_what_was_found(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            self.was_interrupted = True
            self.doubts.append("the check was interrupted")
        except WorkerLost as lost:
            self.doubts.append(f"the check is unfinished: {lost}")

    def _seconds(self) -> float:
        options = self.options
        if options.time is None and options.examples is None and not options.paths:
            return defaults.PROGRAM_SECONDS * len(set(options.against)) if options.against else defaults.BACKEND_SECONDS
        return float(options.time or math.inf)

    def _refuse_bad_options(self) -> None:
        options = self.options
        if options.against and not options.puzzle and not options.paths:
            raise UsageError("--against needs --puzzle ice or --puzzle roses, to know what the program solves")
        if options.against and options.backend:
            raise UsageError("--backend and --against are separate checks: give one of them")
        if options.judge_limits and not options.paths:
            raise UsageError("--judge-limits checks files, so it needs a PATH")
        if Path(options.out).is_file():
            raise UsageError(f"--out needs a folder, but {options.out} is a file")
        for puzzle in self.puzzles:
            harness.check_max_size(options.max_size, puzzle)

    def entries(self) -> Iterator[Entry]:
        options = self.options
        puzzles = set()
        every_entry = (entry for file in self.files for entry in self._entries_of(file))
        wanted = (entry for entry in every_entry if entry.grid is None or options.puzzle in (None, entry.grid.puzzle))
        for entry in islice(wanted, options.examples):
            puzzles |= {entry.grid.puzzle} if entry.grid else set()
            if options.against and len(puzzles) > 1:
                raise UsageError("the files hold both puzzles: say which the program solves with --puzzle")
            yield entry
        if options.puzzle and not puzzles:
            raise UsageError(f"the files hold no grid of --puzzle {options.puzzle}")
