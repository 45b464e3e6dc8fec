"""Output files, which are written whole or not at all, and never over an input."""

import errno
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from treadlight.puzzles.errors import UsageError


def check_output(path: str, inputs: Iterable[str]) -> None:
    """Refuse a bad output now, not after the work. Among the inputs, `-` is standard input."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise UsageError(f"{path}: {os.strerror(errno.EISDIR)}")
    if not os.path.exists(path) and not target.parent.is_dir():
        raise UsageError(f"{path}: {os.strerror(errno.ENOENT)}")
    if not os.access(path if os.path.exists(path) else target.parent, os.W_OK):
        raise UsageError(f"{path}: {os.strerror(errno.EACCES)}")
    if not target.is_file():
        return
    for source in inputs:
        with suppress(OSError):  # a missing input is reported when it is read
            if os.path.samestat(target.stat(), os.stat(sys.stdin.fileno() if source == "-" else source)):
                raise UsageError(f"{path} is also an input, so it will not be replaced")


@contextmanager
def whole_file(path: str) -> Iterator[BinaryIO]:
    """A stream whose bytes replace the file only once the block has ended well."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".treadlight-{os.getpid()}.part")
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
            with open(path, "wb") as stream:
                yield stream
            return
        with draft.open("wb") as stream:
            yield stream
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        with suppress(OSError):
            draft.unlink()
