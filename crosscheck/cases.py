"""Test cases on disk: `NAME.in`, with its answers in `NAME.out` or `NAME.ans`."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from io import BytesIO
from itertools import chain, count, zip_longest
from pathlib import Path
from typing import NamedTuple

from treadlight.crosscheck.grids.families import HasRoute
from treadlight.puzzles.errors import InputError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import MOST_MAZES, input_text, size_breach
from treadlight.puzzles.streams import Note, decoded, read_file, read_stream

_BAD_ON_PURPOSE = {f"invalid_{kind}{plural}" for kind in ("input", "answer", "output") for plural in ("", "s")}


class Entry(NamedTuple):
    """One grid of a file. Either the grid or its stated answer is None if the files differ in length."""

    path: Path
    number: int
    grid: Grid | None
    answer_file: Path | None
    stated: str | None


def input_files(paths: Sequence[str]) -> list[Path]:
    files: list[Path] = []
    for path in map(Path, paths):
        found = sorted(_tests_in(path)) if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path}: the folder holds no NAME.in file")
        if not path.exists():
            raise InputError(f"{path}: No such file or directory")
        files += found
    return list(dict.fromkeys(files))


def _tests_in(folder: Path) -> Iterator[Path]:
    """A Kattis package keeps inputs and answers that are bad on purpose in `invalid_input/` and the like."""
    for file in folder.rglob("*.in"):
        if file.is_file() and not any(part in _BAD_ON_PURPOSE for part in file.relative_to(folder).parts):
            yield file


def entries(path: Path, note: Note, text: bytes | None = None) -> Iterator[Entry]:
    """`text` is the file's, if that has been read already."""
    beside = (path.with_suffix(suffix) for suffix in (".out", ".ans"))
    answer_file = next((file for file in beside if file != path and file.is_file()), None)
    batches = read_file(str(path), note) if text is None else read_stream(BytesIO(text), str(path), note)
    for number, (grid, stated) in enumerate(zip_longest(chain.from_iterable(batches), _answers(answer_file)), 1):
        yield Entry(path, number, grid, answer_file, stated)
        if grid is None:
            return


def _answers(answer_file: Path | None) -> list[str]:
    if answer_file is None:
        return []
    with answer_file.open("rb") as stream:
        return [line.strip() for line in "".join(decoded(stream)).splitlines() if line.strip()]


def judge_breach(text: bytes, grids: Sequence[Grid], has_route: HasRoute, max_size: int | None) -> str | None:
    """The first reason why the judge could not send a file with this text and these grids, if there is one."""
    if len({grid.puzzle for grid in grids}) > 1:
        return "it mixes the two puzzles"
    if len(grids) > MOST_MAZES and grids[0].puzzle == "ice":
        return f"it holds {len(grids):,} mazes, and the judge sends up to {MOST_MAZES}"
    for number, grid in enumerate(grids, 1):
        breach = size_breach(grid, max_size) or (None if has_route(grid) else "it has no route")
        if breach is not None:
            return f"grid {number}: {breach}"
    if not grids:
        return "it holds no grid"
    lines = zip_longest(text.splitlines(True), input_text(grids).encode().splitlines(True))
    for number, (ours, judges) in enumerate(lines, 1):
        if ours != judges:
            wanted = "nothing more" if judges is None else repr(judges.decode())
            return f"line {number} is not laid out as the judge's are: it would send {wanted}"
    return None


def case_files(grids: Sequence[Grid], answers: Sequence[str]) -> tuple[bytes, bytes]:
    return input_text(grids).encode(), "".join(f"{line}\n" for line in answers).encode()


def create(files: dict[Path, bytes]) -> None:
    """Write all the files or none, and never over one that exists."""
    with ExitStack() as undo:
        for file, text in files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            try:
                with file.open("xb") as stream:
                    undo.callback(file.unlink)
                    stream.write(text)
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(file)) from None
        undo.pop_all()


def save(folder: Path, grids: Sequence[Grid], answers: Sequence[str]) -> Path:
    """Write a case under a name made from its text, never over a file that holds something else."""
    texts = dict(zip((".in", ".out"), case_files(grids, answers), strict=True))
    if not answers:
        del texts[".out"]
    stem = f"{grids[0].puzzle}-{zlib.crc32(texts['.in']):08x}"
    for name in (f"{stem}-{copy}" if copy > 1 else stem for copy in count(1)):
        files = {folder / f"{name}{suffix}": text for suffix, text in texts.items()}
        if all(not file.exists() or file.read_bytes() == text for file, text in files.items()):
            break
    create({file: text for file, text in files.items() if not file.exists()})
    return folder / f"{name}.in"
