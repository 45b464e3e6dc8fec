"""A user's own function as a backend. It takes a grid, and returns the moves of an optimal route or None.

A command runs it in a child process, where it can be stopped, and where nothing of ours can change its answer.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from treadlight.processes.child import Ended, Look, Service, child_for, child_within
from treadlight.processes.function import Function, checked_moves
from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.errors import FunctionError, LimitReached, RouteError, UsageError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.replay import replay
from treadlight.puzzles.solver import Solver

_SECONDS_BETWEEN_POLLS = 0.05


class _Stopped(BaseException):
    """Carries a limit out of the function, past any `except Exception` in it."""


def solver_in_child(name: str) -> Solver:
    """`name` is MODULE:FUNCTION."""
    return Solver(name, partial(_solve_in_child, name))


def load_in_child(name: str, look: Look) -> None:
    """So that a name which cannot be loaded is refused before any grid."""
    try:
        with child_for(_service(name), look):
            pass
    except Ended as ended:
        raise UsageError(f"cannot load the backend {name}: {_ending(ended.status)}") from None


def solver_here(function: Function, name: str | None = None) -> Solver:
    own = f"{function.__module__}:{function.__name__}" if hasattr(function, "__name__") else type(function).__name__
    return Solver(name or own, partial(_solve_here, function))


def _service(name: str) -> Service:
    return Service("treadlight.processes.function:guarded", (name,), is_heard=True)


def _solve_in_child(name: str, grid: Grid, attempt: Attempt) -> None:
    attempt.stats = {}
    try:
        with child_within(_service(name), attempt) as child:
            moves = child.ask_within(attempt, grid)
        _record(moves, grid, attempt)
    except Ended as ended:
        if -ended.status in (signal.SIGKILL, signal.SIGTERM):  # by someone else, for all we know
            raise LimitReached(f"gave no answer, as {_ending(ended.status)}") from None
        raise FunctionError(_ending(ended.status)) from None
    except RouteError as error:
        raise FunctionError(f"its route is illegal: {error}") from None


def _ending(status: int) -> str:
    if status < 0:
        return f"its process was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"its process exited with status {status}"


def _solve_here(function: Function, grid: Grid, attempt: Attempt) -> None:
    attempt.stats = {}
    try:
        with _polling(attempt):
            moves = function(grid)
        _record(checked_moves(moves), grid, attempt)
    except _Stopped as stopped:
        raise stopped.args[0] from None
    except Exception as error:  # so that `Solver` takes none of the function's for a limit, or for a fault of ours
        raise FunctionError from error


def _record(moves: str | None, grid: Grid, attempt: Attempt) -> None:
    """The function's word is taken for the proof."""
    value = NO_ROUTE if moves is None else replay(grid, moves)
    attempt.offer(moves or "", value)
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
