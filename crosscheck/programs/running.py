"""Executes a command once, through this process's supervisor."""

import atexit
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, NamedTuple

from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.pool import WorkerLost

_SECONDS_BETWEEN_REFRESHES = 0.2


class Allowance(NamedTuple):
    seconds: float  # of processor time
    idle: float  # seconds asleep
    bytes: int  # resident, with its children
    most_output: int = 1 << 20


class Ending(NamedTuple):
    output: bytes
    errors: bytes  # both ends of its standard error
    status: int | None  # None if it was stopped
    seconds: float
    idle: float
    bytes: int


class Command(NamedTuple):
    words: tuple[str, ...]
    folder: str = "."
    environment: tuple[tuple[str, str], ...] = ()

    def execute(self, text: str, allowance: Allowance, deadline: Deadline) -> Ending:
        """The deadline stops it as a limit does. Raises `OSError` if it cannot start."""
        deadline.check()
        request = allowance._asdict() | {
            "command": self.words,
            "folder": os.path.abspath(self.folder),
            "environment": {**os.environ, **dict(self.environment)},
            "input": text.encode(),
            "deadline": deadline.at,
        }
        return Ending(**_supervisor(os.getpid()).ask(request, deadline))


class _Supervisor:
    def __init__(self) -> None:
        self._connection, theirs = Pipe()
        with theirs:
            words = [sys.executable, "-P", str(Path(__file__).with_name("supervisor.py"))]
            self._process = subprocess.Popen(
                words, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, start_new_session=True
            )
        atexit.register(self._dismiss)

    def ask(self, request: dict[str, Any], deadline: Deadline) -> dict[str, Any]:
        started = None  # the program's process group, or why it did not start
        try:
            self._connection.send(request)
            started = self._connection.recv()
            if not isinstance(started, OSError):
                while not self._connection.poll(_SECONDS_BETWEEN_REFRESHES):
                    deadline.progress.refresh()
                return dict(self._connection.recv())
        except BaseException as error:
            self._dismiss()
            if not isinstance(error, EOFError | ConnectionError):
                raise
            if isinstance(started, int):
                with suppress(OSError):
                    os.killpg(started, signal.SIGKILL)
            raise WorkerLost("the process that watches the program died") from None
        raise started

    def _dismiss(self) -> None:
        """Returns once the program and all its children are gone."""
        _supervisor.cache_clear()
        self._connection.close()
        self._process.wait()


@cache
def _supervisor(_owner: int) -> _Supervisor:
    return _Supervisor()
