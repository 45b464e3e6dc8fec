"""Times whole processes, and prints the figures."""

import os
import shlex
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

BASELINES = Path(__file__).parent / "baselines"
EXAMPLES = Path(__file__).parent.parent / "examples"
_ENVIRONMENT = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
_ENVIRONMENT.pop("PYTHONUNBUFFERED", None)
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_TOO_SLOW_TO_REPEAT = 5


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # the peak; the system never reports less than the benchmark's own, about 25 MB
    output: str
    status: int

    @property
    def timed_out(self) -> bool:
        return self.status == -signal.SIGKILL

    def __str__(self) -> str:
        return f"over {self.seconds:.0f} s" if self.timed_out else duration(self.seconds)


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def time_once(command: str, stdin: Path | None = None, timeout: float = 600, keep_output: bool = True) -> Timing:
    with open(stdin or os.devnull, "rb") as source, tempfile.TemporaryFile() as sink:
        began = time.perf_counter()
        process = subprocess.Popen(
            shlex.split(command), stdin=source, stdout=sink, stderr=subprocess.DEVNULL, env=_ENVIRONMENT
        )
        alarm = threading.Timer(timeout, os.kill, (process.pid, signal.SIGKILL))
        alarm.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            alarm.cancel()
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        sink.seek(0)
        output = sink.read().decode(errors="replace") if keep_output else ""
    return Timing(seconds, usage.ru_maxrss * _BYTES_PER_RSS_UNIT / 1e6, output, process.returncode)


def side_by_side(
    commands: dict[str, str], stdin: Path | None, repeats: int, timeout: float = 600, keep_output: bool = True
) -> dict[str, Timing]:
    """Each command's median time. They take turns, so that a noisy spell falls on all of them alike."""
    runs: dict[str, list[Timing]] = {name: [] for name in commands}
    for _ in range(repeats):
        for name, command in commands.items():
            if not runs[name] or runs[name][0].seconds < _TOO_SLOW_TO_REPEAT:
                runs[name].append(time_once(command, stdin, timeout, keep_output))
    for name, timings in runs.items():
        if len({timing.output for timing in timings if not timing.timed_out}) > 1:
            raise SystemExit(f"{name} gave different answers on the same input")
    return {
        name: timings[0]._replace(
            seconds=statistics.median(timing.seconds for timing in timings),
            megabytes=max(timing.megabytes for timing in timings),
        )
        for name, timings in runs.items()
    }


def output_of(command: str) -> str:
    timing = time_once(command)
    if timing.status:
        raise SystemExit(f"{command} exited with status {timing.status}")
    return timing.output


def quoted(path: Path) -> str:
    return shlex.quote(str(path))


def baseline(name: str) -> str:
    return f"python {quoted(BASELINES / name)}"


@contextmanager
def one_core() -> Iterator[None]:
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
