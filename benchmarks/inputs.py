"""The benchmark's inputs, generated from a seed or found in a folder, and the check of every answer."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import EXAMPLES, output_of, quoted
from treadlight import Grid, read
from treadlight.crosscheck.grids.families import FAMILIES
from treadlight.puzzles.judge import LARGEST_SIDE, end_marker, grid_text

_SMALL = {f"ice-{family}": 10_000 for family in ("mixed", "noise", "scatter", "floes", "corridors")}
_SMALL |= {"ice-pockets": 200, "roses-mixed": 2000}
# Small grids whose shape is hard: puzzle, family and width.
_SHAPES = [
    ("ice", "strip", 56),
    ("ice", "strip", 404),
    ("ice", "hairpins", 105),
    ("ice", "hairpins", 1018),
    ("ice", "comb", 34),
    ("ice", "tangle", 16),
    ("roses", "forks", 61),
    ("roses", "forks", 71),
]
_SLOWEST = Path(__file__).parent / "slowest"
_LARGE_SIDES = (101, 301, 1001)
_LARGE_FAMILIES = {
    "ice": [name for name in FAMILIES["ice"] if name != "noise"],
    "roses": [name for name in FAMILIES["roses"] if name != "noise"],
}


class Case(NamedTuple):
    name: str
    path: Path
    puzzle: str
    count: int
    side: int
    answers: list[str]  # `unknown` until some solver has given one

    @property
    def fits_judge(self) -> bool:
        return self.side <= LARGEST_SIDE[self.puzzle]

    def agrees_with(self, output: str) -> bool:
        """Compare with the stated answers or, for generated grids, with the first solver to answer."""
        lines = [line.rstrip() for line in output.splitlines()]
        if len(lines) != self.count:
            return False
        for index, line in enumerate(lines):
            if self.answers[index] == "unknown":
                self.answers[index] = line
        return all(line in (answer, "unknown") for line, answer in zip(lines, self.answers, strict=True))

    def require(self, output: str, who: str) -> None:
        if not self.agrees_with(output):
            raise SystemExit(f"{who} is wrong on {self.name}")


class Inputs:
    def __init__(self, scratch: Path, folder: Path | None, seed: int, only: str) -> None:
        self.scratch = scratch
        self.seed = seed
        self._folder = folder
        self._only = only

    @cached_property
    def cases(self) -> list[Case]:
        if self._folder is not None:
            paths = sorted(self._folder.rglob("*.in"))
            named = {path.relative_to(self._folder).with_suffix("").as_posix(): path for path in paths}
            return [_case(name, path) for name, path in named.items() if self._only in name]
        cases = [_case(f"examples/{path.stem}", path) for path in sorted(EXAMPLES.glob("*.in"))]
        wanted = [(*name.split("-"), LARGEST_SIDE[name.split("-")[0]], count) for name, count in _SMALL.items()]
        wanted += [
            (puzzle, family, side, 1)
            for puzzle, families in _LARGE_FAMILIES.items()
            for family in families
            for side in _LARGE_SIDES
        ]
        cases += [self.generated(*spec) for spec in wanted if self._only in "{}-{}-{}".format(*spec)]
        return [case for case in cases if self._only in case.name]

    def hard_shapes(self) -> list[Case]:
        """A folder's cases stand in for these."""
        if self._folder is not None:
            return []
        drawn = [self.generated(*spec, 1) for spec in _SHAPES if self._only in "shapes/{}-{}-{}".format(*spec)]
        climbed = [_case(f"slowest/{path.stem}", path) for path in sorted(_SLOWEST.glob("*.in"))]
        return drawn + [case for case in climbed if self._only in f"shapes/{case.name}"]

    def over_seeds(self, puzzle: str, family: str, side: int, seeds: int) -> list[Case]:
        """One grid for each seed from the first on, or none if they are not wanted."""
        if self._folder is not None or self._only not in f"seeds-{side}/{puzzle}-{family}-{side}":
            return []
        return [self.generated(puzzle, family, side, 1, later) for later in range(seeds)]

    def generated(self, puzzle: str, family: str, side: int, count: int, later: int = 0) -> Case:
        path = self.scratch / f"{puzzle}-{family}-{side}-{count}-{later}.in"
        if not path.exists():
            options = f"--family {family} --size {side} --count {count} --seed {self.seed + later}"
            path.write_text(output_of(f"treadlight generate {puzzle} {options}"))
        return _case(f"{puzzle}-{family}-{side}", path)

    def turned(self, case: Case) -> Case:
        grids = (grid.oriented(way) for way in range(8) for grid in read(case.path))
        return self._derived(case, "turned and reflected", grids, case.answers * 8)

    def first_of(self, case: Case, count: int) -> Case:
        if case.count <= count:
            return case
        return self._derived(case, f"first {count:,}", islice(read(case.path), count), case.answers[:count])

    def _derived(self, case: Case, how: str, grids: Iterable[Grid], answers: list[str]) -> Case:
        path = self.scratch / "derived.in"
        with path.open("w") as file:
            file.writelines(map(grid_text, grids))
            file.write(end_marker(case.puzzle))
        return case._replace(name=f"{case.name}, {how}", path=path, count=len(answers), answers=answers)


def _case(name: str, path: Path) -> Case:
    shapes = [(grid.puzzle, grid.side) for grid in read(path)]
    stated = path.with_suffix(".out")
    answers = stated.read_text().splitlines() if stated.exists() else ["unknown"] * len(shapes)
    return Case(name, path, shapes[0][0], len(shapes), max(side for _, side in shapes), answers)


def solve_command(case: Case, options: str = "") -> str:
    return f"treadlight solve {options} {quoted(case.path)}"
