"""Executes a command once, through this process's supervisor."""

import atexit
import os
import signal
import sys
from contextlib import suppress
from functools import cache
from multiprocessing import Pipe
from pathlib import Path
from subprocess import DEVNULL, Popen
from typing import NamedTuple

from treadlight.crosscheck.clock import Deadline, WorkerLost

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
        how = {"args": self.words, "cwd": os.path.abspath(self.folder), "env": os.environ | dict(self.environment)}
        supervisor, reply = _supervisor_of(os.getpid()), None
        try:
            supervisor.connection.send((how, text.encode(), tuple(allowance), deadline.at))
            while not isinstance(reply, tuple | OSError):  # the program's process group comes first
                deadline.progress.refresh()
                if supervisor.connection.poll(_SECONDS_BETWEEN_REFRESHES):
                    reply = supervisor.connection.recv()
        except EOFError, ConnectionError:
            if isinstance(reply, int):
                with suppress(OSError):
                    os.killpg(reply, signal.SIGKILL)
            raise WorkerLost("the process that watches the program died") from None
        finally:
            if not isinstance(reply, tuple | OSError):
                supervisor.dismiss()
        if isinstance(reply, OSError):
            raise reply
        return Ending(*reply)


class _Supervisor:
    def __init__(self) -> None:
        self.connection, theirs = Pipe()
        with theirs:
            words = [sys.executable, "-P", str(Path(__file__).with_name("supervisor.py"))]
            self._process = Popen(words, stdin=theirs.fileno(), stdout=DEVNULL, start_new_session=True)
        atexit.register(self.dismiss)

    def dismiss(self) -> None:
        """Returns once the program and all its children are gone."""
        _supervisor_of.cache_clear()
        self.connection.close()
        self._process.wait()


@cache
def _supervisor_of(_process: int) -> _Supervisor:
    return _Supervisor()
