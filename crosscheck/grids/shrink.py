"""Shrinks a failing input until no grid, row, column or ring can go, and no cell can be cleared."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from treadlight.crosscheck.grids.cuts import OBSTACLES, Cut
from treadlight.crosscheck.grids.edits import obstacles, painted
from treadlight.crosscheck.puzzle import puzzle_of
from treadlight.puzzles.grid import Grid

_FEW_OBSTACLES = 12
_FEW_CELLS = 200

Grids = tuple[Grid, ...]
# Is given simpler inputs, and returns the first that fails. It may look ahead, to test several at once.
FirstFailing = Callable[[Iterator[Grids]], Grids | None]


def shrink(grids: Sequence[Grid], first_failing: FirstFailing) -> None:
    """Each input that `first_failing` returns is simpler than the last, so the caller always holds the best."""
    _Shrinker(tuple(grids), first_failing).run()


class _Shrinker:
    def __init__(self, grids: Grids, first_failing: FirstFailing) -> None:
        self._grids = grids
        self._first_failing = first_failing
        self._passed: set[int] = set()

    def run(self) -> None:
        before = None
        while before != self._grids:
            before = self._grids
            self._drop(lambda: len(self._grids), self._without_grids)
            if len(self._grids) > 2 and len(set(self._grids)) > 1:  # perhaps it is only their number that matters
                smallest = min(self._grids, key=lambda grid: len(grid.cells))
                self._take_first([(0, (smallest,) * len(self._grids))])
            for index, grid in enumerate(self._grids):
                for cut in (*puzzle_of(grid).cuts, OBSTACLES):
                    self._cut(index, cut)
            if before == self._grids:
                leaps = (self._with(index, leap) for index, grid in enumerate(before) for leap in _leaps(grid))
                self._take_first(enumerate(leaps))

    def _cut(self, index: int, cut: Cut) -> None:
        self._drop(
            lambda: cut.parts(self._grids[index]),
            lambda at, span: self._with(index, cut.without(self._grids[index], at, span)),
        )

    def _drop(self, parts: Callable[[], int], without: Callable[[int, int], Grids]) -> None:
        """Delta debugging: try to do without long stretches of the parts, and then ever shorter ones."""
        for power in reversed(range(max(1, parts() // 2).bit_length())):
            span = 1 << power
            resume: int | None = 0
            while resume is not None:
                resume = self._take_first((at, without(at, span)) for at in range(resume, parts(), span))

    def _take_first(self, candidates: Iterable[tuple[int, Grids]]) -> int | None:
        """Move on to the first candidate that fails, and return its number."""
        offered: dict[Grids, int] = {}

        def untried() -> Iterator[Grids]:
            for number, grids in candidates:
                if grids and grids not in offered and hash(grids) not in self._passed:
                    offered[grids] = number
                    yield grids

        failing = self._first_failing(untried())
        for grids, number in offered.items():
            if grids == failing:
                self._grids = grids
                return number
            self._passed.add(hash(grids))
        return None

    def _with(self, index: int, grid: Grid | None) -> Grids:
        """Copies of a grid change together."""
        return () if grid is None else tuple(grid if old == self._grids[index] else old for old in self._grids)

    def _without_grids(self, at: int, span: int) -> Grids:
        """The largest go first, so that of several grids that fail, a small one is left."""
        by_size = sorted(range(len(self._grids)), key=lambda index: -len(self._grids[index].cells))
        return tuple(self._grids[index] for index in sorted(by_size[:at] + by_size[at + span :]))


def _leaps(grid: Grid) -> Iterator[Grid | None]:
    """Two changes at once, for when a parity or a block's capacity pins every single one."""
    cuts = puzzle_of(grid).cuts
    for cut in cuts:
        yield from (cut.without(grid, at, 2) for at in range(cut.parts(grid)))
    if len(cuts) == 2 and len(grid.cells) < _FEW_CELLS:
        rows, columns = cuts
        for lower in filter(None, (rows.without(grid, at, 1) for at in range(rows.parts(grid)))):
            yield from (columns.without(lower, at, 1) for at in range(columns.parts(lower)))
    if len(obstacles(grid)) <= _FEW_OBSTACLES:
        yield from (painted(grid, pair, ".") for pair in combinations(obstacles(grid), 2))
