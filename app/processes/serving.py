"""The far side of a `Child`. It forks into a server, which answers requests, and a keeper.

The keeper runs none of the server's code, so it can always kill the server and all that the server has started. It does
that when its lifeline stirs, which is when the owner says so, or has died in any way.
"""

import os
import pkgutil
import resource
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.util import get_temp_dir

from treadlight.processes import family


def main(requests: int, lifeline: int) -> None:
    family.adopt_orphans()
    with suppress(OSError):
        get_temp_dir()  # a server's pool would make this folder, and leave it behind if killed; the keeper removes it
    if server := os.fork():
        os.close(requests)
        _keep(server, Connection(lifeline))
    else:
        os.close(lifeline)
        os.setpgid(0, 0)
        os.set_inheritable(requests, False)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(EOFError, ConnectionError):
            _serve(Connection(requests))


def _keep(server: int, lifeline: Connection) -> None:
    """Tells the owner the server's number, and in the end its exit status."""

    def kill_group() -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the latter for a group of zombies
            os.killpg(server, signal.SIGKILL)

    def kill_when_told() -> None:
        lifeline.poll(None)
        kill_group()

    with suppress(OSError):
        os.setpgid(server, server)  # the server does this too, and either may come first
    with suppress(ConnectionError):
        lifeline.send(server)
    threading.Thread(target=kill_when_told, daemon=True).start()
    while (ended := os.wait())[0] != server:
        pass
    kill_group()
    family.kill_descendants(family.reap)
    with suppress(ConnectionError):
        lifeline.send(os.waitstatus_to_exitcode(ended[1]))


def _serve(owner: Connection) -> None:
    """The first request names a service, which gives the function that answers the others."""
    server = os.getpid()

    def reply(work: Callable[[], object]) -> None:
        try:
            value = work()
        except Exception as error:
            value = error
        if os.getpid() != server:  # the work has forked, and both sides have come back
            os._exit(0)
        owner.send((value, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * family.BYTES_PER_RSS_UNIT))

    def start(service: str, *arguments: object) -> None:
        answers.append(pkgutil.resolve_name(service)(*arguments))

    answers: list[Callable[..., object]] = [start]
    while True:
        reply(partial(answers[-1], *owner.recv()))
