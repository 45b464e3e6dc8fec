"""Runs programs within their limits, one at a time, and kills all that they leave behind.

It is a small process of its own, for three reasons. A child's peak memory starts at its parent's. It
keeps watch while the campaign is paused. And it sees its input close, and cleans up, however its owner dies.
It imports nothing of ours: requests and replies are plain values, over a socket that is its standard input.
"""

import ctypes
import math
import os
import resource
import select
import signal
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from subprocess import PIPE, Popen
from typing import Any

import psutil

_SECONDS_BETWEEN_LOOKS = 0.02
_RUNNABLE = psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP
_LONGEST_GAP = 0.1  # a longer one between two looks means that we were paused or starved ourselves
_CHARGE_WHILE_RUNNABLE = 0.02  # waiting for a busy processor is nearly free; nearly, so that every run ends
_WORST_SLOWDOWN = 10  # that a busy machine is taken to cause, where sleeping cannot be told from waiting
_KEPT_ERRORS = 1 << 15  # at each end
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_PR_SET_CHILD_SUBREAPER = 36


class _Usage:
    """What a program and its children have used. It is idle when it neither runs nor wants to."""

    def __init__(self) -> None:
        self.seconds = self.idle = self._reaped_seconds = self._watched = 0.0
        self.bytes = 0
        self.statuses: dict[int, int] = {}  # of the processes that have ended
        self._last_look = time.monotonic()

    def reap(self) -> bool:
        """Returns whether any child is left."""
        with suppress(ChildProcessError):
            while (ended := os.wait4(-1, os.WNOHANG))[0]:
                pid, status, usage = ended
                self.statuses[pid] = os.waitstatus_to_exitcode(status)
                self._reaped_seconds += usage.ru_utime + usage.ru_stime
                self.seconds = max(self.seconds, self._reaped_seconds)
                self.bytes = max(self.bytes, usage.ru_maxrss * _BYTES_PER_RSS_UNIT)
            return True
        return False

    def look(self) -> None:
        gap = min(time.monotonic() - self._last_look, _LONGEST_GAP)
        if gap < _SECONDS_BETWEEN_LOOKS:
            return
        self._last_look = time.monotonic()
        seconds, memory, is_runnable = self._reaped_seconds, 0, False
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
                if psutil.LINUX:  # a process's own status is only its first thread's
                    is_runnable |= any(psutil.Process(one.id).status() in _RUNNABLE for one in process.threads())
        self.seconds, self.bytes = max(self.seconds, seconds), max(self.bytes, memory)
        self._watched += gap * _CHARGE_WHILE_RUNNABLE if is_runnable else gap
        # Elsewhere, the status of a process does not say whether it sleeps.
        self.idle = self._watched if psutil.LINUX else max(0, self._watched - _WORST_SLOWDOWN * self.seconds)


def _run(owner: Connection, how: dict[str, Any], input: bytes, limits: tuple[Any, ...], deadline: float) -> object:
    seconds, idle, memory, most_output = limits
    with tempfile.TemporaryFile() as stdin:  # unlike a pipe, a file never blocks us
        stdin.write(input)
        stdin.seek(0)
        set_limits = partial(_set_limits, seconds, memory)
        try:
            process = Popen(**how, stdin=stdin, stdout=PIPE, stderr=PIPE, process_group=0, preexec_fn=set_limits)
        except OSError as error:
            return error
    usage, output, errors = _Usage(), bytearray(), bytearray()
    pipes: dict[Any, bytearray] = {process.stdout: output, process.stderr: errors}
    with process:
        try:
            owner.send(process.pid)
            while usage.reap() and process.pid not in usage.statuses and len(output) <= most_output:
                usage.look()
                if usage.seconds > seconds or usage.idle > idle or usage.bytes > memory or time.monotonic() > deadline:
                    break
                _read(pipes, errors, owner, _SECONDS_BETWEEN_LOOKS if pipes else 0.001)  # they close as it ends
            status = usage.statuses.get(process.pid)
        finally:
            _kill_all(process.pid, usage)
        while len(output) <= most_output and _read(pipes, errors, owner, 0):
            pass
    return bytes(output), bytes(errors), status, usage.seconds, usage.idle, usage.bytes


def _set_limits(seconds: float, memory: int) -> None:
    """No limit on address space, which would break the JVM and sanitizers."""
    for kind, wanted in (
        (resource.RLIMIT_STACK, memory),  # as judges allow
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_CPU, math.ceil(2 * seconds) + 10),  # should we be killed too
    ):
        _, hard = resource.getrlimit(kind)
        with suppress(ValueError, OverflowError):
            resource.setrlimit(kind, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard))


def _read(pipes: dict[Any, bytearray], errors: bytearray, owner: Connection, seconds: float) -> bool:
    ready, _, _ = select.select([owner, *pipes], [], [], seconds)
    if owner in ready:
        raise EOFError  # it sends nothing during a run, so it has gone
    for pipe in ready:
        if piece := os.read(pipe.fileno(), 1 << 16):
            pipes[pipe].extend(piece)
        else:
            del pipes[pipe]
    del errors[_KEPT_ERRORS:-_KEPT_ERRORS]
    return bool(ready)


def _kill_all(group: int, usage: _Usage) -> None:
    with suppress(ProcessLookupError, PermissionError):  # macOS gives the latter for a group of zombies
        os.killpg(group, signal.SIGKILL)
    while usage.reap():
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                process.kill()
        time.sleep(0.001)


if __name__ == "__main__":
    if psutil.LINUX:  # a program's orphans then become our children, and cannot hide
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(EOFError, ConnectionError), Connection(sys.stdin.fileno()) as connection:
        while True:
            connection.send(_run(connection, *connection.recv()))
