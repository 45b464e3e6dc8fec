"""Runs HiGHS and SCIP in a process of their own, which can be killed, since OR-Tools cannot interrupt HiGHS."""

import atexit
import os
import subprocess
import sys
from collections import defaultdict
from multiprocessing import Pipe
from time import perf_counter

from treadlight.models.engines.calls import Outcome, count_call, unexplained_stop, watch
from treadlight.models.engines.cpsat import Proto
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.errors import LimitReached

_GRACE_SECONDS = 0.5  # past the time limit, for the solver to hand over the best that it has
_SERVE = "import sys; sys.path[:] = sys.argv[1:]; from treadlight.models.engines.mip_process import serve; serve()"


class _Process:
    def __init__(self, log: bool) -> None:
        self.connection, theirs = Pipe()
        with theirs:
            self.popen = subprocess.Popen(
                [sys.executable, "-c", _SERVE, *(folder for folder in sys.path if isinstance(folder, str))],
                stdin=theirs.fileno(),
                stdout=2 if log else subprocess.DEVNULL,  # both solvers log to standard output
                stderr=subprocess.STDOUT,
                start_new_session=True,  # Ctrl-C is for the parent to obey
            )
        atexit.register(self.kill)

    def kill(self) -> None:
        with self.connection, self.popen:
            self.popen.kill()


# By workers and log, neither of which a process can change. One is used by one thread at a time, and by no fork.
_idle: dict[tuple[int, bool], list[_Process]] = defaultdict(list)
os.register_at_fork(after_in_child=_idle.clear)


def minimise(solver: str, proto: Proto, attempt: Attempt) -> Outcome:
    """`solver` is `HiGHS` or `SCIP`. Each runs with its stock parameters, but for a gap of zero."""
    limits = attempt.limits
    workers = limits.workers or 1
    idle = _idle[workers, limits.log]
    try:
        process, is_new = idle.pop(), False
    except IndexError:
        process, is_new = _Process(limits.log), True
    connection, reply, stopped_by, began = process.connection, None, None, perf_counter()
    try:
        if is_new:
            connection.recv()  # it says when it is ready
            attempt.began += perf_counter() - began  # like loading a library, this is no part of the grid's time
            began = perf_counter()
        connection.send((solver, str(proto), limits.seconds - attempt.seconds(), workers, limits.log))
        stopped_by = watch(connection.poll, process.popen.pid, attempt)
        if connection.poll(_GRACE_SECONDS if attempt.seconds() >= limits.seconds else 0):
            reply = connection.recv()
    except EOFError, ConnectionError:
        stopped_by = LimitReached(f"{solver}'s process ended, with the status {process.popen.wait()}")
    finally:
        if reply is None:
            process.kill()
        else:
            idle.append(process)
    outcome, status, seconds = reply or (Outcome(), "", perf_counter() - began)
    count_call(attempt, len(proto.variables), len(proto.constraints), seconds)
    if stopped_by is None and outcome.bound < outcome.value:
        is_late = attempt.seconds() >= limits.seconds
        stopped_by = attempt.out_of_time() if is_late else unexplained_stop(solver, status)
    return outcome._replace(stopped_by=stopped_by)
