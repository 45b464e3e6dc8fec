"""`treadlight solve`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack

from treadlight.backends import solver_named
from treadlight.commands.answers import Answers
from treadlight.commands.console import DONE, UNPROVED, Console, name_of
from treadlight.commands.painters import open_painters
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.errors import BackendError, FunctionError
from treadlight.puzzles.result import Result


def run(options: Namespace, console: Console) -> int:
    with ExitStack() as open_files:
        # With --json, standard output stays one object to a line.
        screen = sys.stderr if options.json else sys.stdout
        painters = open_painters(screen if options.show else None, options.svg, options.files, open_files)
        return _Solving(options, console, painters).solve_files(options.files)


class _Solving:
    def __init__(self, options: Namespace, console: Console, painters: list[Callable[[Result], None]]) -> None:
        self._console = console
        self._painters = painters
        self._report_all = bool(painters) or options.backend != "search"
        limits = Limits(options.time_limit, options.memory_limit, self._watch, workers=options.workers, log=options.log)
        self._answers = Answers(solver_named(options.backend), limits, options.json)
        self._backend = options.backend
        self._path = ""
        self._status = DONE

    def solve_files(self, paths: list[str]) -> int:
        for path in paths:
            self._path = name_of(path)
            self._answers.count = 0
            for grids in self._console.read(path):
                try:
                    self._answers.add(grids, self._report, self._report_all)
                except (BackendError, FunctionError) as error:
                    raise type(error)(f"{self._place()}: {self._backend}: {error}") from None
                finally:
                    self._flush()
                self._console.progress(f"{self._path}: {self._answers.count:,} grids solved")
        return self._status

    def _place(self) -> str:
        return f"{self._path}: grid {self._answers.count + 1}"

    def _flush(self) -> None:
        self._console.write(self._answers.take())

    def _watch(self, attempt: Attempt) -> None:
        self._flush()  # earlier answers need not wait for a slow grid
        self._console.progress(f"{self._place()}: {attempt.seconds():.0f} s, the answer is at least {attempt.bound}")

    def _report(self, result: Result) -> None:
        self._flush()
        if not result.proved:
            self._status = UNPROVED
            self._console.say(f"{self._path}: grid {self._answers.count}: {result.limit}; {result.summary}")
        for paint in self._painters:
            paint(result)
