"""What both halves of `crosscheck` work with: the plan, the user's files, and the folder for failures."""

import math
import shlex
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path

from treadlight.api import has_route
from treadlight.commands.console import Console
from treadlight.commands.crosscheck import MAX_MEMORY, MEMORY_LIMIT, TIME_LIMIT, TIMEOUT
from treadlight.commands.options import Options
from treadlight.commands.planning import crosscheck_plan
from treadlight.crosscheck.answer_files import AnswerCheck, Entry
from treadlight.crosscheck.cases import input_files, judge_breach, save
from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import PUZZLES
from treadlight.puzzles.signals import ctrl_c_held
from treadlight.puzzles.streams import read_file, read_stream
from treadlight.reports.common import Saved


class Check:
    def __init__(self, options: Options, began: float, console: Console) -> None:
        self.options = options
        self.puzzles = [options.puzzle] if options.puzzle else list(PUZZLES)
        self.began = began
        self.plan = crosscheck_plan(options, began, console)
        self.seed = None if options.paths else self.plan.seed
        self.answers = AnswerCheck() if options.paths else None
        self.breaches: dict[str, str] = {}
        self._grids = {file: self._read(file, console) for file in dict.fromkeys(input_files(options.paths))}

    def usual_seconds(self, by_default: float) -> float:
        """For sending grids. Files, or a number of examples, take as long as they take."""
        return math.inf if self.options.examples or self.options.paths else by_default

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
            with ctrl_c_held():
                path = str(save(Path(self.options.out), grids, answers))
        except OSError as error:
            return Saved(None, None, f"{error.filename}: {error.strerror}")
        words = ["crosscheck", f"./{path}" if path.startswith("-") else path, *options]
        for limit in TIMEOUT, MAX_MEMORY, TIME_LIMIT, MEMORY_LIMIT:
            if (given := getattr(self.options, limit.attribute)) != limit.default:
                words += [limit.names[0], f"{given:g}"]
        return Saved(path, shlex.join(words))

    def stops(self) -> list[str]:
        """As a doubt: what ended the check early, if anything did."""
        stop = self.plan.clock.stopped_by
        return [] if stop is None else [f"the check is unfinished: {str(stop) or 'it was interrupted'}"]
