"""What both commands share: exit statuses, messages and the progress line."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BufferedIOBase
from typing import cast

from treadlight.commands import standard_streams
from treadlight.puzzles import signals
from treadlight.puzzles.errors import BackendError, FunctionError, InputError, UsageError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.streams import read_file, read_stream
from treadlight.puzzles.words import counted

DONE = 0
FOUND_WRONG = 1
BAD_INPUT = 2
UNPROVED = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


def name_of(path: str) -> str:
    return "<stdin>" if path == "-" else path


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(3))


class Console:
    """Standard error: messages, and on a terminal a line of progress that they overwrite."""

    def __init__(self, program: str) -> None:
        self._program = program
        standard_streams.prepare()
        self._is_terminal = sys.stderr.isatty()
        self._next_update = time.monotonic() + 0.5
        self._showing = False

    def progress(self, text: str) -> None:
        if self._is_terminal and time.monotonic() >= self._next_update:
            self._next_update = time.monotonic() + 0.1
            self._showing = True
            # With wrapping off, a line too long for the terminal is still one line to erase.
            tell(f"\r\x1b[K\x1b[?7l{text}\x1b[?7h")

    def clear(self) -> None:
        if self._showing:
            self._showing = False
            tell("\r\x1b[K")

    def say(self, message: str) -> None:
        self.clear()
        tell(f"{self._program}: {message}\n")

    def write(self, results: str) -> None:
        if results:
            self.clear()
            sys.stdout.write(results)
            sys.stdout.flush()

    def read(self, path: str) -> Iterator[list[Grid]]:
        if path == "-":
            return read_stream(cast(BufferedIOBase, sys.stdin.buffer), name_of(path), self.say)
        return read_file(path, self.say)

    def read_one(self, path: str, number: int | None) -> Grid:
        """The grid that `--grid` picks."""
        grids = (grid for batch in self.read(path) for grid in batch)
        count = 0
        for count, grid in enumerate(grids, 1):
            if count == (number or 1):
                if number is None and next(grids, None) is not None:
                    self.say(f"{path} holds several grids, and this is the first; --grid N picks another")
                return grid
        raise UsageError(f"{path} holds {counted(count, 'grid')}, so there is no grid {number or 1}")

    def run(self, command: Callable[[], int]) -> int:
        """Turn each way that a command can end into its exit status. Only a finding gives `FOUND_WRONG`."""
        try:
            with signals.stopping_on(signal.SIGINT):
                status = self._status_of(command)
            stop = signals.stop_asked()
        except KeyboardInterrupt as late:
            stop = late
        finally:
            signals.forget_stops()
        if stop is None:
            return status
        return cast(int, stop.code) if isinstance(stop, SystemExit) else INTERRUPTED

    def _status_of(self, command: Callable[[], int]) -> int:
        try:
            try:
                status = command()
            except SystemExit as ending:  # from argparse, or a kill
                status = cast(int, ending.code)
            sys.stdout.flush()
            return status
        except BrokenPipeError:
            return PIPE_CLOSED
        except Exception as error:
            status, message = _explained(error)
            if signals.stop_asked() is None:  # or else the error is only what a library made of that
                self.say(message)
            return status
        finally:
            self.clear()
            standard_streams.flush_or_discard()


def _explained(error: Exception) -> tuple[int, str]:
    if isinstance(error, InputError | UsageError):
        return BAD_INPUT, str(error)
    if isinstance(error, BackendError):
        return UNPROVED, f"stopped by a bug in treadlight, so no answer is given: {error}"
    if isinstance(error, FunctionError):
        return FOUND_WRONG, str(error)
    if isinstance(error, MemoryError):
        return UNPROVED, "the machine ran out of memory"
    if isinstance(error, OSError):
        return BAD_INPUT, f"{error.filename or 'output'}: {error.strerror or error}"
    if isinstance(error, ImportError):
        return UNPROVED, f"a library could not be loaded: {error}"
    import traceback

    return UNPROVED, f"stopped by a bug in treadlight:\n{''.join(traceback.format_exception(error))}"


def tell(text: str) -> None:
    with suppress(OSError):  # there is nowhere left to complain
        sys.stderr.write(text)
        sys.stderr.flush()
