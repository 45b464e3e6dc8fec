"""Executes a command once, through this process's supervisor."""

import os
from typing import NamedTuple

from treadlight.crosscheck.clock import Deadline, WorkerLost
from treadlight.processes.child import Ended, Service, child_for

_SUPERVISOR = Service("treadlight.crosscheck.programs.supervisor:runner")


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
    environment: tuple[tuple[str, str | None], ...] = ()  # changes to the user's; None removes a variable

    def execute(self, text: str, allowance: Allowance, deadline: Deadline) -> Ending:
        """The deadline stops it as a limit does. Raises `OSError` if it cannot start."""
        deadline.check()
        variables = {name: value for name, value in (os.environ | dict(self.environment)).items() if value is not None}
        how = {"args": self.words, "cwd": os.path.abspath(self.folder), "env": variables}
        look = deadline.clock.check_for_a_stop
        try:
            with child_for(_SUPERVISOR, look) as supervisor:
                return Ending(*supervisor.ask(look, how, text.encode(), tuple(allowance), deadline.at))
        except Ended:
            raise WorkerLost("the process that watches the program died") from None
