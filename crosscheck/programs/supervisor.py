"""Runs programs within their limits, one at a time, and kills all that they leave behind.

It is a small process of its own, for three reasons. A child's peak memory starts at its parent's. It
keeps watch while the campaign is paused. And it sees its input close, and cleans up, however its owner dies.
It imports nothing of ours: requests and replies are dictionaries, over a socket that is its standard input.
"""

import ctypes
import math
import os
import resource
import select
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import psutil

_SECONDS_BETWEEN_LOOKS = 0.01
_LOOKS_BETWEEN_CENSUSES = 5  # finding the children reads every process of the machine
_RUNNABLE = psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP
_LONGEST_GAP = 0.1  # a longer one between two looks means that we were paused or starved ourselves
_CHARGE_WHILE_RUNNABLE = 0.02  # waiting for a busy processor is nearly free; nearly, so that every run ends
_WORST_SLOWDOWN = 10  # that a busy machine is taken to cause, where sleeping cannot be told from waiting
_KEPT_ERRORS = 1 << 15  # at each end
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_PR_SET_CHILD_SUBREAPER = 36


class _Watch:
    def __init__(self, request: dict[str, Any], owner: Connection, child_ended: int) -> None:
        self._request = request
        self._owner = owner
        self._child_ended = child_ended
        self._output, self._errors = bytearray(), bytearray()
        self._reaped_seconds = self._seconds = self._idle = self._watched = 0.0
        self._bytes = self._looks = 0
        self._family: list[psutil.Process] = []
        self._status: int | None = None
        with tempfile.TemporaryFile() as stdin:  # unlike a pipe, a file never blocks us
            stdin.write(request["input"])
            stdin.seek(0)
            self._process = subprocess.Popen(
                request["command"],
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=request["folder"],
                env=request["environment"],
                process_group=0,
                preexec_fn=self._set_limits,
            )
        assert self._process.stdout is not None
        assert self._process.stderr is not None
        self._pipes = {self._process.stdout.fileno(): self._output, self._process.stderr.fileno(): self._errors}
        self._last_look = time.monotonic()

    def run(self) -> dict[str, Any]:
        with self._process:
            try:
                self._owner.send(self._process.pid)
                while self._status is None and not self._is_over_a_limit():
                    self._wait()
                status = self._status
            finally:
                self._kill_all()
                self._process.returncode = 0  # it has been reaped
            while len(self._output) <= self._request["most_output"] and self._read_pipes():
                pass
        return {
            "output": bytes(self._output),
            "errors": bytes(self._errors),
            "status": status,
            "seconds": max(self._seconds, self._reaped_seconds),
            "idle": self._idle,
            "bytes": self._bytes,
        }

    def _set_limits(self) -> None:
        """No limit on address space, which would break the JVM and sanitizers."""
        for kind, wanted in (
            (resource.RLIMIT_STACK, self._request["bytes"]),  # as judges allow
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_CPU, math.ceil(2 * self._request["seconds"]) + 10),  # should we be killed too
        ):
            _, hard = resource.getrlimit(kind)
            with suppress(ValueError, OverflowError):
                resource.setrlimit(kind, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard))

    def _is_over_a_limit(self) -> bool:
        request = self._request
        return bool(
            self._seconds > request["seconds"]
            or self._idle > request["idle"]
            or self._bytes > request["bytes"]
            or len(self._output) > request["most_output"]
            or self._last_look > request["deadline"]
        )

    def _wait(self) -> None:
        owner = self._owner.fileno()
        ready, _, _ = select.select([owner, self._child_ended, *self._pipes], [], [], _SECONDS_BETWEEN_LOOKS)
        if owner in ready:
            raise EOFError  # it sends nothing during a run, so it has gone
        if self._child_ended in ready:
            os.read(self._child_ended, 1 << 10)
        self._read_pipes()
        self._reap()
        if self._status is None and time.monotonic() - self._last_look >= _SECONDS_BETWEEN_LOOKS:
            self._look()

    def _read_pipes(self) -> bool:
        ready, _, _ = select.select(list(self._pipes), [], [], 0)
        for pipe in ready:
            if piece := os.read(pipe, 1 << 16):
                self._pipes[pipe].extend(piece)
            else:
                del self._pipes[pipe]
        del self._errors[_KEPT_ERRORS:-_KEPT_ERRORS]
        return bool(ready)

    def _reap(self) -> bool:
        """Returns whether any child is left."""
        with suppress(ChildProcessError):
            while True:
                pid, status, usage = os.wait4(-1, os.WNOHANG)
                if not pid:
                    return True
                self._reaped_seconds += usage.ru_utime + usage.ru_stime
                self._bytes = max(self._bytes, usage.ru_maxrss * _BYTES_PER_RSS_UNIT)
                if pid == self._process.pid:
                    self._status = os.waitstatus_to_exitcode(status)
        return False

    def _look(self) -> None:
        """Idle time is time in which the program neither ran nor wanted to."""
        self._looks += 1
        if self._looks % _LOOKS_BETWEEN_CENSUSES == 1 or (psutil.LINUX and not _any_is_runnable(self._family)):
            self._family = psutil.Process().children(recursive=True)
        seconds, memory = self._reaped_seconds, 0
        for process in self._family:
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
        now = time.monotonic()
        gap = min(now - self._last_look, _LONGEST_GAP)
        self._last_look, self._seconds, self._bytes = now, max(self._seconds, seconds), max(self._bytes, memory)
        if psutil.LINUX:
            self._idle += gap * _CHARGE_WHILE_RUNNABLE if _any_is_runnable(self._family) else gap
        else:  # the status of a process does not say whether it sleeps
            self._watched += gap
            self._idle = max(0, self._watched - _WORST_SLOWDOWN * self._seconds)

    def _kill_all(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the latter for a group of zombies
            os.killpg(self._process.pid, signal.SIGKILL)
        while self._reap():
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    process.kill()
            time.sleep(0.001)


def _any_is_runnable(processes: list[psutil.Process]) -> bool:
    """A process's own status is only its first thread's."""
    for process in processes:
        with suppress(psutil.Error):
            if any(psutil.Process(thread.id).status() in _RUNNABLE for thread in process.threads()):
                return True
    return False


def main() -> None:
    if psutil.LINUX:  # a program's orphans then become our children, and cannot hide
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    child_ended, wake_up = os.pipe()
    os.set_blocking(wake_up, False)
    signal.set_wakeup_fd(wake_up, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(EOFError, ConnectionError), Connection(sys.stdin.fileno()) as owner:
        while True:
            request = owner.recv()
            try:
                watch = _Watch(request, owner, child_ended)
            except OSError as error:
                owner.send(error)
            else:
                owner.send(watch.run())


if __name__ == "__main__":
    main()
