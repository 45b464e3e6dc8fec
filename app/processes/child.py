"""A Python of its own that is started once, answers requests over a pipe, and can be killed with all its children."""

import atexit
import os
import pickle
import signal
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from subprocess import DEVNULL, STDOUT, Popen
from time import perf_counter
from typing import Any, NamedTuple

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.errors import LimitReached
from treadlight.puzzles.signals import ctrl_c_held

type Look = Callable[[], object]  # called while a reply is awaited; if it raises an exception, the child is killed

_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_TO_EXIT = 0.5
# No module comes from the current folder, no cache is written there, and a kill loses nothing that was printed.
_PYTHON = sys.executable, "-P", "-B", "-u"
_START = """import sys
requests, lifeline, *sys.path[:] = sys.argv[1:]
del sys.argv[1:]
from treadlight.processes.serving import main
main(int(requests), int(lifeline))"""


class Service(NamedTuple):
    name: str  # of a function, as MODULE:FUNCTION, which gives the function that answers requests
    arguments: tuple[object, ...] = ()
    is_heard: bool = False  # all that it prints goes to our standard error, and not to nowhere


class Ended(Exception):
    """The child ended without an answer."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status  # minus the signal, if one killed it


class Child:
    def __init__(self, service: Service) -> None:
        self.service = service
        (self._requests, their_requests), (self._lifeline, their_lifeline) = Pipe(), Pipe()
        with ctrl_c_held(), their_requests, their_lifeline:
            ends = their_requests.fileno(), their_lifeline.fileno()
            self._keeper = Popen(
                [*_PYTHON, "-c", _START, *map(str, ends), *(path for path in sys.path if isinstance(path, str))],
                pass_fds=ends,
                stdin=DEVNULL,
                stdout=2 if service.is_heard else DEVNULL,
                stderr=STDOUT,
                start_new_session=True,  # Ctrl-C is for us to obey
            )
            _living.add(self)
        self._most_bytes = self._bytes_when_ready = 0

    def start(self, look: Look) -> None:
        self.ask(look, self.service.name, *self.service.arguments)
        self._bytes_when_ready = self._most_bytes

    def ask(self, look: Look, *request: object) -> Any:
        """Gives the service's answer, or raises its exception."""
        try:
            self._requests.send_bytes(pickle.dumps(request))  # `send`, if interrupted, prints a BufferError at exit
            while not self._requests.poll(_SECONDS_BETWEEN_LOOKS):
                if self._keeper.poll() is not None:
                    raise EOFError
                look()
            value, self._most_bytes = self._requests.recv()
        except EOFError, ConnectionError:
            raise Ended(self.end(_SECONDS_TO_EXIT)) from None
        except BaseException:
            self.end()
            raise
        if isinstance(value, Exception):
            raise value
        return value

    def ask_within(self, attempt: Attempt, *request: object, grace: float = 0) -> Any:
        """Under an attempt's limits, with `grace` seconds more for a service that stops by itself at the time limit."""

        def look() -> None:
            from treadlight.processes import family  # most answers come before the first look

            allowed = self._bytes_when_ready + attempt.room()
            attempt.require(
                family.resident_bytes(family.descendants(self._keeper.pid), allowed) - self._bytes_when_ready
            )
            if not attempt.limits.seconds <= attempt.seconds() < attempt.limits.seconds + grace:
                attempt.poll()

        value = self.ask(look, *request)
        try:
            attempt.require(self.growth())
        except LimitReached:
            self.end()
            raise
        return value

    def growth(self) -> int:
        """The most memory that it has held, beyond what it took to start."""
        return self._most_bytes - self._bytes_when_ready

    def end(self, seconds: float = 0) -> int:
        """Gives it some seconds to exit by itself. Returns its status once it and all its descendants are gone."""
        with ctrl_c_held(), self._lifeline:
            _living.discard(self)
            self._requests.close()
            server, status = None, -signal.SIGKILL
            try:
                server = self._lifeline.recv()
                if not self._lifeline.poll(seconds):
                    with suppress(ConnectionError):
                        self._lifeline.send("kill")
                status = self._lifeline.recv()
            except EOFError, ConnectionError:  # someone has killed the keeper
                if server is not None:
                    _kill_with_descendants(server)
            self._keeper.wait()
        return status

    def kill_from_another_thread(self) -> None:
        with suppress(OSError):
            self._lifeline.send("kill")
        self._keeper.wait()

    def disown(self) -> None:
        """In a fork of its owner, which must not hold its pipes open."""
        self._requests.close()
        self._lifeline.close()
        self._keeper.returncode = 0  # it is not ours to wait for


def _kill_with_descendants(server: int) -> None:
    from treadlight.processes import family

    for process_id in [server, *(process.pid for process in family.descendants(server))]:
        with suppress(OSError):
            os.kill(process_id, signal.SIGKILL)


_living: set[Child] = set()
_idle: dict[Service, list[Child]] = defaultdict(list)


@contextmanager
def child_for(service: Service, look: Look, most_growth: float = float("inf")) -> Iterator[Child]:
    """A child that is ready, for one thread's use. It is kept for the next, unless it has ended."""
    try:
        child = _idle[service].pop()
    except IndexError:
        child = None
    if child is not None and child.growth() > most_growth:
        child.end(_SECONDS_TO_EXIT)
    if child is None or child not in _living:
        child = Child(service)
        try:
            child.start(look)
        except Exception:
            if child in _living:
                child.end()
            raise
    try:
        yield child
    finally:
        if child in _living:
            _idle[service].append(child)


@contextmanager
def child_within(service: Service, attempt: Attempt) -> Iterator[Child]:
    """Like loading a library, starting a child is no part of a grid's time."""
    seconds, watcher = attempt.seconds(), attempt.limits.watcher
    with child_for(service, lambda: watcher and watcher(attempt), int(attempt.room())) as child:
        attempt.began = perf_counter() - seconds
        yield child


@atexit.register
def end_all() -> None:
    """An idle child that runs a user's code may exit in good order, and so close its files."""
    for child in list(_living):
        with suppress(KeyboardInterrupt):
            child.end(_SECONDS_TO_EXIT if child.service.is_heard and child in _idle[child.service] else 0)
    _idle.clear()


def kill_all() -> None:
    """For a process that is about to exit, whatever its other threads are doing."""
    for child in list(_living):
        child.kill_from_another_thread()


def _disown_all() -> None:
    while _living:
        _living.pop().disown()
    _idle.clear()


os.register_at_fork(after_in_child=_disown_all)
