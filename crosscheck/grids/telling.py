"""The telling grids: a short list from the suite, on which each of the first defeats another kind of mistake.

A slow solver never gets far into a random campaign, and even a quick one may not meet these by chance.
"""

from collections.abc import Iterator
from itertools import chain, cycle, islice, zip_longest
from typing import NamedTuple

from treadlight.crosscheck.grids.drawing import Drawer, stored_names, stored_up_to
from treadlight.crosscheck.grids.families import FAMILIES, fitting_size
from treadlight.crosscheck.grids.families.canvas import Canvas
from treadlight.crosscheck.grids.planting import planted
from treadlight.crosscheck.grids.suite import EXTREME_FAMILIES
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import LARGEST_SIDE

_TELLING_GRIDS = 60
_RECORDS = 3  # of each test
_KILLERS_OF_A_SEARCH = 6  # they are stored together
_SIDE_OF_LARGE_EXTREMES = 41
_FULLEST = {"ice": ("most-steps-on-ice", "most-returns"), "roses": ("most-moves", "most-imbalance")}


class _Draws(NamedTuple):
    families: tuple[str, ...]
    longest_side: int
    how_many: int
    are_planted: bool = False


# On these the first bound falls short, so a solver's later stages must be right, even where the numbers are large.
_HARD_DRAWS = {
    "ice": [_Draws(("ladder",), 25, 8)],  # long slides
    "roses": [
        _Draws(("thicket", "thicket", "dense"), 61, 8),  # high answers
        _Draws(("lopsided", "beds"), 17, 6),  # many exits that are nearly as good
        _Draws(("hedges",), 21, 4, are_planted=True),  # many ways between the same gaps
    ],
}


def telling_grids(drawer: Drawer, side: int) -> list[Grid]:
    """One of each kind in turn, and then mutants of those. The drawer's seed picks, turns and mutates them."""
    grids = list(dict.fromkeys(in_turn(*_kinds(drawer, min(side, LARGEST_SIDE[drawer.puzzle])))))
    parents = islice(cycle(filter(None, map(drawer.solved, grids))), max(_TELLING_GRIDS - len(grids), 0))
    grids += [drawer.mutant(drawer.mutant(parent)).grid for parent in parents]
    grids += [_drawn(drawer, draws, side) for draws in _HARD_DRAWS[drawer.puzzle] for _ in range(draws.how_many)]
    if side > LARGEST_SIDE[drawer.puzzle]:  # some faults need a larger block, slide or answer than the judges send
        large = min(side, _SIDE_OF_LARGE_EXTREMES)
        grids += chain(*(_extremes(drawer, name, large) for name in stored_names(drawer.puzzle, "most-")))
    return list(dict.fromkeys(grid.oriented(drawer.rng.randrange(8)) for grid in grids))


def in_turn[Item](*sources: list[Item] | Iterator[Item]) -> Iterator[Item]:
    """One from each, until all have run out."""
    return (item for items in zip_longest(*sources) for item in items if item is not None)


def _kinds(drawer: Drawer, side: int) -> Iterator[list[Grid]]:
    puzzle, rng = drawer.puzzle, drawer.rng
    if puzzle == "roses":  # the highest answer, on a garden that even a plain model soon proves
        yield [Canvas(fitting_size(puzzle, side), fitting_size(puzzle, side), "R").garden()]
    for name in stored_names(puzzle, "most-"):  # the highest answers, the longest routes and the largest blocks
        yield _extremes(drawer, name, side)
    yield stored_up_to(puzzle, "every-direction", side)
    yield stored_up_to(puzzle, "estimate-too-high", side)
    for name in _FULLEST[puzzle]:
        yield _with_nothing_to_spare(drawer, _extremes(drawer, name, side)[:2])
    for name in "too-little-state", "many-blocks":
        yield stored_up_to(puzzle, name, side)[rng.randrange(_KILLERS_OF_A_SEARCH) :: _KILLERS_OF_A_SEARCH]
    yield [family.draw(rng, fitting_size(puzzle, side)) for family in FAMILIES[puzzle].values() if not family.solvable]
    for name in stored_names(puzzle, "rule-"):
        misread = stored_up_to(puzzle, name, side)
        yield rng.sample(misread, min(len(misread), 1))
    yield [result.grid for result in drawer.boundaries(side)]


def _drawn(drawer: Drawer, draws: _Draws, side: int) -> Grid:
    result = drawer.draw(min(side, draws.longest_side), draws.families)
    return planted(result.grid, result.moves or "", drawer.rng).tight if draws.are_planted else result.grid


def _extremes(drawer: Drawer, name: str, side: int) -> list[Grid]:
    if side == LARGEST_SIDE[drawer.puzzle]:
        return stored_up_to(drawer.puzzle, name, side)[:_RECORDS]
    return [drawer.draw(side, [family]).grid for family in EXTREME_FAMILIES[name]]


def _with_nothing_to_spare(drawer: Drawer, grids: list[Grid]) -> list[Grid]:
    """Blocks that are spent exactly, or walkers who all stand at the answer; and the same with just too little."""
    results = filter(None, map(drawer.solved, grids))
    return [grid for result in results for grid in planted(result.grid, result.moves or "", drawer.rng).grids()]
