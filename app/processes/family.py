"""A process's descendants: what they hold in memory, and how to be rid of them."""

import ctypes
import os
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

BYTES_PER_RSS_UNIT = 1 if psutil.MACOS else 1024  # in `ru_maxrss`

_PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """On Linux, a descendant whose parent has ended then becomes our child, and cannot hide."""
    if psutil.LINUX:
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def descendants(process_id: int | None = None) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(process_id).children(recursive=True)
    return []


def kill_descendants(reap: Callable[[], bool]) -> None:
    """`reap` collects the children that have ended, and says whether any is left."""
    while reap():
        for process in descendants():
            with suppress(psutil.Error):
                process.kill()
        time.sleep(0.001)


def reap() -> bool:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
        return True
    return False


def resident_bytes(processes: list[psutil.Process], known: int) -> int:
    """What they hold together, with a shared page counted once. That is slow, so up to `known` it is only a bound."""
    each = _sizes(processes, lambda process: process.memory_info().rss)
    if len(each) < 2 or sum(each) <= known:
        return sum(each)
    # A process that ends meanwhile leaves its share to the others, which would count twice. So measure again.
    return max(*each, min(sum(_sizes(processes, _own_share)) for _ in range(2)))


def _own_share(process: psutil.Process) -> int:
    memory = process.memory_full_info()
    return int(getattr(memory, "pss", memory.uss))


def _sizes(processes: list[psutil.Process], size: Callable[[psutil.Process], int]) -> list[int]:
    sizes = []
    for process in processes:
        with suppress(psutil.Error):
            sizes.append(size(process))
    return sizes
