"""Runs a campaign's tasks on several cores. Their values come in order, so a seed repeats with any `jobs`.

Each worker has an executor to itself. So workers share no lock, and a dead one's task is known.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from itertools import cycle
from typing import Self, TypeVar

from treadlight.crosscheck.clock import Deadline

Value = TypeVar("Value")

_TASKS_AHEAD = 3  # for each worker
_SECONDS_BETWEEN_LOOKS = 0.1
_LOOKS_PAST_THE_DEADLINE = 100
# A forked worker loads nothing again, and leaves no helper process to complain on standard error after a kill.
_CONTEXT = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class WorkerLost(Exception):
    """The message says which task the worker was on."""


class Pool:
    """With one job there are no workers. Leaving the block kills them, wherever they are."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._workers: list[ProcessPoolExecutor] = []

    def __enter__(self) -> Self:
        self._others = set(multiprocessing.active_children())
        for _ in range(self._jobs if self._jobs > 1 else 0):
            self._workers.append(ProcessPoolExecutor(1, _CONTEXT, _prepare_worker))
            self._workers[-1].submit(int)  # it starts now, before there is anything for it to inherit
        return self

    def __exit__(self, *_: object) -> None:
        for process in set(multiprocessing.active_children()) - self._others:
            process.kill()
        for worker in self._workers:
            worker.shutdown()

    def in_order(self, tasks: Iterable[tuple[str, Callable[[], Value]]], deadline: Deadline) -> Iterator[Value]:
        """Each task comes with its name, and must end by the deadline of its own accord."""
        if not self._workers:
            yield from (work() for _, work in tasks)
            return
        pending: deque[tuple[str, Future[Value]]] = deque()
        for worker, (name, work) in zip(cycle(self._workers), tasks):
            pending.append((name, _submitted(worker, work)))
            if len(pending) >= _TASKS_AHEAD * self._jobs:
                yield _awaited(*pending.popleft(), deadline)
        while pending:
            yield _awaited(*pending.popleft(), deadline)


def exit_cleanly_when_killed() -> None:
    """On a kill or a hang-up, unwind, so that workers, programs and scratch files go too."""

    def unwind(number: int, _: object) -> None:
        raise SystemExit(128 + number)

    for number in _ENDINGS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, unwind)


def _submitted(worker: ProcessPoolExecutor, work: Callable[[], Value]) -> Future[Value]:
    try:
        return worker.submit(work)
    except BrokenExecutor as error:  # reported in its turn, after the tasks before it
        future: Future[Value] = Future()
        future.set_exception(error)
        return future


def _awaited(name: str, future: Future[Value], deadline: Deadline) -> Value:
    late_looks = 0  # counted, not timed, so that a paused campaign loses no worker
    while not wait([future], _SECONDS_BETWEEN_LOOKS).done:
        deadline.progress.refresh()
        late_looks += deadline.remaining() < 0
        if late_looks > _LOOKS_PAST_THE_DEADLINE:
            raise WorkerLost(f"a worker stopped answering on {name}")
    try:
        return future.result()
    except BrokenExecutor:
        raise WorkerLost(f"a worker died on {name}") from None


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    for number in _ENDINGS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_die_with_the_parent, daemon=True).start()


def _die_with_the_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    with suppress(OSError):
        parent.join()
    os._exit(1)
