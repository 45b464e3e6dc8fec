"""A user's own function as a backend. It takes a grid, and returns the moves of an optimal route or None."""

import os
import pkgutil
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial

from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.errors import FunctionError, RouteError, UsageError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.replay import replay
from treadlight.puzzles.solver import Solver

type Function = Callable[[Grid], str | None]

_SECONDS_BETWEEN_POLLS = 0.05


class _Stopped(BaseException):
    """Carries a limit out of the function, past any `except Exception` in it."""


def solver_for(function: Function) -> Solver:
    name = f"{function.__module__}:{function.__name__}" if hasattr(function, "__name__") else type(function).__name__
    return Solver(name, partial(_solve, function))


def solver_loaded_from(name: str) -> Solver:
    """`name` is MODULE:FUNCTION. What it prints goes to standard error, since standard output is for results."""
    module, _, attribute = name.partition(":")
    wrote_none = sys.dont_write_bytecode
    sys.path.insert(0, os.getcwd())
    try:
        sys.dont_write_bytecode = True  # or the user's folder would gain a cache
        with redirect_stdout(sys.stderr):
            function = pkgutil.resolve_name(f"{module.removesuffix('.py')}:{attribute}")
    except (Exception, SystemExit) as error:
        raise UsageError(f"cannot load the backend {name}: {_traceback(error)}") from None
    finally:
        sys.dont_write_bytecode = wrote_none
        sys.path.remove(os.getcwd())
        sys.path.append(os.getcwd())  # last, so that the user's files cannot hide a library that loads later
    if not callable(function):
        raise UsageError(f"cannot load the backend {name}: it is not a function")

    def quietly(grid: Grid, attempt: Attempt) -> None:
        with redirect_stdout(sys.stderr):
            _solve(function, grid, attempt)

    return Solver(name, quietly)


def _solve(function: Function, grid: Grid, attempt: Attempt) -> None:
    attempt.stats = {}
    try:
        with _polling(attempt):
            moves = function(grid)
    except _Stopped as stopped:
        raise stopped.args[0] from None
    except (Exception, SystemExit) as error:
        raise FunctionError(f"it raised an exception:\n{_traceback(error)}") from error
    if moves is None:
        attempt.prove(NO_ROUTE)
        return
    try:
        if not isinstance(moves, str):
            raise RouteError(f"it is {moves!r:.60}, not a string of the letters NESW")
        value = replay(grid, moves)
    except RouteError as error:
        raise FunctionError(f"its route is illegal: {error}") from error
    attempt.offer(moves, value)
    attempt.prove(value)


@contextmanager
def _polling(attempt: Attempt) -> Iterator[None]:
    """A timer polls on the function's behalf, so that the time limit holds. Only the main thread has timers."""
    is_limited = attempt.limits.watcher is not None or attempt.limits.seconds < float("inf")
    if not is_limited or threading.current_thread() is not threading.main_thread():
        yield
        return

    def poll(*_: object) -> None:
        try:
            attempt.poll()
        except Exception as limit:
            raise _Stopped(limit) from None

    handler = signal.signal(signal.SIGALRM, poll)
    timer = signal.setitimer(signal.ITIMER_REAL, _SECONDS_BETWEEN_POLLS, _SECONDS_BETWEEN_POLLS)
    try:
        yield
    finally:
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


def _traceback(error: BaseException) -> str:
    """Only the frames of the user's own code."""
    report = traceback.TracebackException.from_exception(error)
    ours = __file__, pkgutil.__file__, sys.modules["importlib"].__file__, "<frozen"
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(tuple(filter(None, ours)))]
    return "".join(report.format()).rstrip()
