"""Runs programs within their limits, one at a time, and kills all that they leave behind.

It runs in a small child process, for two reasons. A program's peak memory starts at its parent's. And it keeps watch
while the campaign is paused.
"""

import math
import os
import resource
import select
import signal
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from subprocess import PIPE, Popen
from typing import Any

import psutil

from treadlight.processes import family

_SECONDS_BETWEEN_LOOKS = 0.02
_RUNNABLE = psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP
_LONGEST_GAP = 0.1  # a longer one between two looks means that we were paused or starved ourselves
_CHARGE_WHILE_RUNNABLE = 0.02  # waiting for a busy processor is nearly free; nearly, so that every run ends
_WORST_SLOWDOWN = 10  # that a busy machine is taken to cause, where sleeping cannot be told from waiting
# The stack's limit is also what each thread asks for, and the system refuses to map more than the machine has.
_LARGEST_STACK = psutil.virtual_memory().total // 2
_KEPT_ERRORS = 1 << 15  # at each end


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
                self.bytes = max(self.bytes, usage.ru_maxrss * family.BYTES_PER_RSS_UNIT)
            return True
        return False

    def look(self) -> None:
        gap = min(time.monotonic() - self._last_look, _LONGEST_GAP)
        if gap < _SECONDS_BETWEEN_LOOKS:
            return
        self._last_look = time.monotonic()
        seconds, is_runnable, processes = self._reaped_seconds, False, family.descendants()
        for process in processes:
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])
                if psutil.LINUX:  # a process's own status is only its first thread's
                    is_runnable |= any(psutil.Process(one.id).status() in _RUNNABLE for one in process.threads())
        self.seconds = max(self.seconds, seconds)
        self.bytes = max(self.bytes, family.resident_bytes(processes, self.bytes))
        self._watched += gap * _CHARGE_WHILE_RUNNABLE if is_runnable else gap
        # Elsewhere, the status of a process does not say whether it sleeps.
        self.idle = self._watched if psutil.LINUX else max(0, self._watched - _WORST_SLOWDOWN * self.seconds)


def runner() -> Callable[..., object]:
    family.adopt_orphans()
    return _run


def _run(how: dict[str, Any], input: bytes, limits: tuple[Any, ...], deadline: float) -> object:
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
            while usage.reap() and process.pid not in usage.statuses and len(output) <= most_output:
                usage.look()
                if usage.seconds > seconds or usage.idle > idle or usage.bytes > memory or time.monotonic() > deadline:
                    break
                _read(pipes, errors, _SECONDS_BETWEEN_LOOKS if pipes else 0.001)  # they close as it ends
            status = usage.statuses.get(process.pid)
        finally:
            _kill_all(process.pid, usage)
        while len(output) <= most_output and _read(pipes, errors, 0):
            pass
    return bytes(output), bytes(errors), status, usage.seconds, usage.idle, usage.bytes


def _set_limits(seconds: float, memory: int) -> None:
    """No limit on address space, which would break the JVM and sanitizers."""
    for kind, wanted in (
        (resource.RLIMIT_STACK, min(memory, _LARGEST_STACK)),  # as judges allow
        (resource.RLIMIT_CPU, math.ceil(2 * seconds) + 10),  # should we be killed too
    ):
        _, hard = resource.getrlimit(kind)
        with suppress(ValueError, OverflowError):
            resource.setrlimit(kind, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard))


def _read(pipes: dict[Any, bytearray], errors: bytearray, seconds: float) -> bool:
    ready, _, _ = select.select(pipes, [], [], seconds)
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
    family.kill_descendants(usage.reap)
