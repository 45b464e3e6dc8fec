"""Test cases on disk: finding them, holding them to the judges' limits, and saving new ones."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import count, zip_longest
from pathlib import Path

from treadlight.crosscheck.grids.families import HasRoute
from treadlight.puzzles.errors import InputError
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import LARGEST_SIDE, MOST_MAZES, SMALLEST_SIDE, input_text

# A Kattis package keeps inputs and answers that are bad on purpose in these folders.
_BAD_ON_PURPOSE = {f"invalid_{kind}{plural}" for kind in ("input", "answer", "output") for plural in ("", "s")}


def input_files(paths: Sequence[str]) -> Iterator[Path]:
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path}: No such file or directory")
        inside = (file for file in path.rglob("*.in") if _BAD_ON_PURPOSE.isdisjoint(file.relative_to(path).parts))
        files = sorted(filter(Path.is_file, inside)) if path.is_dir() else [path]
        if not files:
            raise InputError(f"{path}: the folder holds no NAME.in file")
        yield from files


def judge_breach(text: bytes, grids: Sequence[Grid], has_route: HasRoute, max_size: int | None) -> str | None:
    """The first reason why the judge could not send a file with this text and these grids, if there is one."""
    if len({grid.puzzle for grid in grids}) != 1:
        return "it mixes the two puzzles" if grids else "it holds no grid"
    if len(grids) > MOST_MAZES and grids[0].puzzle == "ice":
        return f"it holds {len(grids):,} mazes, and the judge sends up to {MOST_MAZES}"
    least, most = SMALLEST_SIDE[grids[0].puzzle], max_size or LARGEST_SIDE[grids[0].puzzle]
    for number, grid in enumerate(grids, 1):
        if min(grid.width, grid.height) < least or grid.side > most:
            return f"grid {number}: it is {grid.width}×{grid.height}, and the judge's sides run from {least} to {most}"
        if not has_route(grid):
            return f"grid {number}: it has no route"
    lines = zip_longest(text.splitlines(True), input_text(grids).encode().splitlines(True))
    for number, (ours, judges) in enumerate(lines, 1):
        if ours != judges:
            wanted = "nothing more" if judges is None else repr(judges.decode())
            return f"line {number} is not laid out as the judge's are: it would send {wanted}"
    return None


def case_texts(grids: Sequence[Grid], answers: Sequence[str], ending: str) -> dict[str, bytes]:
    """The input and its answers, if there are any, by the endings of their files' names."""
    texts = {".in": input_text(grids), ending: "".join(f"{line}\n" for line in answers)}
    return {ending: text.encode() for ending, text in texts.items() if text}


def in_the_way(files: dict[Path, bytes]) -> list[Path]:
    """Those that exist, and hold something else."""
    return [file for file, text in files.items() if file.exists() and file.read_bytes() != text]


def create(files: dict[Path, bytes]) -> None:
    """Write all the files that do not exist yet, or none of them."""
    with ExitStack() as undo:
        for file in (file for file in files if not file.exists()):
            file.parent.mkdir(parents=True, exist_ok=True)
            try:
                with file.open("xb") as stream:
                    undo.callback(file.unlink)
                    stream.write(files[file])
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(file)) from None
        undo.pop_all()


def save(folder: Path, grids: Sequence[Grid], answers: Sequence[str]) -> Path:
    """Write a case under a name made from its text, never over a file that holds something else."""
    texts = case_texts(grids, answers, ".out")
    stem = f"{grids[0].puzzle}-{zlib.crc32(texts['.in']):08x}"
    for name in (f"{stem}-{copy}" if copy > 1 else stem for copy in count(1)):
        if not in_the_way(files := {folder / f"{name}{ending}": text for ending, text in texts.items()}):
            break
    create(files)
    return folder / f"{name}.in"
