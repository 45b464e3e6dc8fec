"""Runs a campaign's tasks on several cores. Their values come in order, so a seed repeats with any `jobs`.

Each worker has a pipe to itself. The standard pools share one, and hang if a worker is killed while it writes.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count, islice
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any

from treadlight.crosscheck.clock import Deadline, WorkerLost
from treadlight.processes import child
from treadlight.puzzles.signals import ctrl_c_held

_SECONDS_TO_LEAVE = 0.3
_SECONDS_BETWEEN_LOOKS = 0.1
_LOOKS_PAST_THE_DEADLINE = 100  # counted, not timed, so that a paused campaign loses no worker
# A forked worker loads nothing again, and leaves no helper process to complain on standard error after a kill.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


@contextmanager
def parallel_map[Task, Value](
    work: Callable[[Task], Value], tasks: Iterable[Task], jobs: int, deadline: Deadline, ahead: int = 3
) -> Iterator[Iterator[Value]]:
    """Work must end by the deadline of its own accord. Leaving the block ends the workers, wherever they are.

    Tasks are sent early, up to `ahead` for each worker.
    """
    with ExitStack() as workers:
        pipes, started = [], list[BaseProcess]()
        workers.callback(_see_off, started)
        for _ in range(jobs if jobs > 1 else 0):
            ours, theirs = _CONTEXT.Pipe()
            pipes.append(workers.enter_context(ours))
            with theirs, ctrl_c_held():
                started.append(_CONTEXT.Process(target=_serve, args=(work, theirs, pipes)))
                started[-1].start()
        yield _in_order(tasks, pipes, deadline, ahead) if pipes else map(work, tasks)


@ctrl_c_held()
def _see_off(workers: list[BaseProcess]) -> None:
    """Their pipes have closed, so each ends its own children and leaves. One that does not is killed."""
    latest = time.monotonic() + _SECONDS_TO_LEAVE
    for worker in workers:
        worker.join(max(latest - time.monotonic(), 0))
        worker.kill()
        worker.join()


def _in_order(tasks: Iterable[object], pipes: list[Connection], deadline: Deadline, ahead: int) -> Iterator[Any]:
    """Each task goes to the worker that has the fewest waiting."""
    waiting = {pipe: deque[int]() for pipe in pipes}  # the numbers of its tasks
    replies: dict[int, object] = {}
    numbered, sent = enumerate(tasks), 0
    for turn in count():
        for number, task in islice(numbered, turn + ahead * len(pipes) - sent):
            pipe = min(pipes, key=lambda pipe: len(waiting[pipe]))
            with suppress(ConnectionError):  # a dead worker is reported in its turn, after the tasks before it
                pipe.send_bytes(pickle.dumps(task))  # `send`, if interrupted, prints a BufferError at exit
            waiting[pipe].append(number)
            sent += 1
        if turn == sent:
            return
        while turn not in replies:
            for pipe in _ready([pipe for pipe in pipes if waiting[pipe]], deadline):
                replies[waiting[pipe].popleft()] = _reply(pipe)
        if isinstance(reply := replies.pop(turn), Exception):
            raise reply
        yield reply


def _ready(pipes: list[Connection], deadline: Deadline) -> list[Any]:
    late_looks = 0
    while not (ready := wait(pipes, _SECONDS_BETWEEN_LOOKS)):
        deadline.clock.check_for_a_stop()
        late_looks += deadline.remaining() < 0
        if late_looks > _LOOKS_PAST_THE_DEADLINE:
            raise WorkerLost("a worker stopped answering")
    return ready


def _reply(pipe: Connection) -> object:
    try:
        return pipe.recv()
    except EOFError, OSError:
        return WorkerLost("a worker died")


def _serve(work: Callable[[Any], object], pipe: Connection, parents_ends: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    for end in parents_ends:
        end.close()
    tasks: SimpleQueue[object] = SimpleQueue()

    def listen() -> None:
        """In a thread, so that sending a task never blocks the parent, and the worker ends when the parent does."""
        with suppress(EOFError, OSError):
            while True:
                tasks.put(pipe.recv())
        child.kill_all()
        os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            reply = work(tasks.get())
        except Exception as error:
            reply = error
        with suppress(ConnectionError):
            pipe.send(reply)
