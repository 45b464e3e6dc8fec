"""A suite of tests, made with no wrong solver in hand. Programs, functions and backends all get their grids from it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from treadlight.crosscheck.grids.drawing import Drawer, stored_names
from treadlight.puzzles.judge import LARGEST_SIDE, MOST_MAZES, SMALLEST_SIDE
from treadlight.puzzles.result import Result

SAMPLE = "sample"

_FEWEST_GRIDS = 6  # in a test of a larger edition

# The first of each is the one in which a depth-first search wanders.
_SLOW_FAMILIES = {
    "ice": ("decoy", "decoy", "decoy", "dominoes", "floes", "weave"),
    "roses": ("courtyard", "courtyard", "courtyard", "pinwheel", "lopsided", "dense"),
}
# The records are stored at the judges' sizes. At any other, these families come nearest to them.
EXTREME_FAMILIES = {
    "most-steps": ("snake", "serpent", "decoy"),
    "most-blocks": ("chequers", "dominoes"),
    "most-steps-on-ice": ("rink", "ladder"),
    "most-blocks-crossed": ("folds", "floes", "dominoes"),
    "most-returns": ("weave", "folds", "hairpins"),
    "most-roses": ("thicket", "pinwheel"),
    "most-moves": ("labyrinth",),
    "most-imbalance": ("lopsided", "slope"),
}


def suite_tests(drawer: Drawer, side: int) -> Iterator[tuple[str, list[Result]]]:
    """The quick ones come first, so that a time limit does not hide what they would show."""
    puzzle, rng, small = drawer.puzzle, drawer.rng, min(side, 5)
    length = max(_FEWEST_GRIDS, min(MOST_MAZES, MOST_MAZES * LARGEST_SIDE[puzzle] ** 2 // side**2))

    def several(make: Callable[[], Result], count: int = length) -> list[Result]:
        return _distinct(make() for _ in range(count))

    def varied(results: list[Result]) -> list[Result]:
        """Each of them turned, and then mutants of those."""
        turned = list(map(drawer.turned, results))
        return _distinct([*turned, *(drawer.mutant(drawer.mutant(result)) for result in turned)])

    def stored(prefix: str) -> Iterator[tuple[str, list[Result]]]:
        return ((name, drawer.stored(name, side)) for name in stored_names(puzzle, prefix))

    yield SAMPLE, [drawer.draw(small), drawer.telling(small)]
    yield "one-smallest-grid", drawer.boundaries(small)[:1]
    yield from stored("visited-set-left-over")
    drawn = several(lambda: drawer.telling(rng.randint(SMALLEST_SIDE[puzzle], small)), 12)
    yield "small", drawer.boundaries(small)[1:] + drawn
    one_of_each = [result for _, results in stored("rule-") for result in rng.sample(results, len(results))[:2]]
    misleading = drawer.stored("every-direction", side) + drawer.stored("estimate-too-high", side)
    yield "every-rule", one_of_each + varied(misleading)
    for name, killers in chain(stored("many-blocks"), stored("too-little-state")):
        mixed = varied(rng.sample(killers, len(killers)))
        for number, at in enumerate(range(0, len(killers), MOST_MAZES), 1):
            yield f"{name}-{number}", mixed[at:]
    yield "boundaries", drawer.boundaries(side)
    for name, records in stored("most-"):
        if side == LARGEST_SIDE[puzzle]:
            yield name, varied(records)
        else:
            yield name, _distinct(drawer.draw(side, EXTREME_FAMILIES[name]) for _ in range(length))
    # A large grid, then a small one that what it leaves behind would spoil, and now and then one twice.
    pairs = ([drawer.telling(side), *[drawer.telling(min(side, 7))] * rng.randint(1, 2)] for _ in range(length // 2))
    yield "state-left-over", list(chain(*pairs))[:length]
    yield "slow-wandering", several(lambda: drawer.draw(side, _SLOW_FAMILIES[puzzle][:1]))
    yield "slow-many-states", several(lambda: drawer.telling(side, _SLOW_FAMILIES[puzzle]))
    yield "mixed-sizes", several(lambda: drawer.draw(rng.randint(small, side)))
    yield "full-size", several(lambda: drawer.telling(side))
    yield "few-optimal-routes", several(lambda: drawer.hemmed_in(drawer.telling(side)))
    for name, results in stored("rule-"):
        yield name, varied(results)


def _distinct(results: Iterable[Result]) -> list[Result]:
    return list({result.grid: result for result in results}.values())
