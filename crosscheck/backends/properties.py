"""What must hold on every grid, each stated once, for `crosscheck` and for Hypothesis tests alike.

Each asks solvers about the grid, or about another with the same answer. The examination objects if their
claims conflict. One more property, `replay`, holds of every solve: its route is legal and worth what is claimed.
"""

import zlib
from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from treadlight.crosscheck.backends.examination import Examination
from treadlight.crosscheck.grids.edits import hemmed_in
from treadlight.crosscheck.plan import DEFAULT, Member, Plan
from treadlight.puzzles.attempt import MEGABYTE, Attempt, Limits
from treadlight.puzzles.errors import LimitReached
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.symmetry import oriented

_ORIENTATIONS: dict[str, Callable[[Grid], Grid]] = {
    f"in orientation {way}": partial(oriented, orientation=way) for way in range(1, 8)
}
_SHARES_OF_BARE_CELLS = (0.1, 0.4, 1.0)
_WORK_PER_CELL_AT_A_STOP = (0, 0.5, 1, 2, 3, 5, 8, 13, 21, 55, 144)
_BYTES_PER_CELL_AT_A_STOP = (40, 60, 90, 140, 400)
_SHARES_OF_THE_TIME = (0.2, 0.4, 0.6, 0.7, 0.8, 0.9)

# The shares of a campaign's grids that the costlier checks see.
_CHANGED_GRID_SHARE = 0.4
_SEARCH_LIMITS_SHARE = 0.1
_TUNED_MODEL_SHARE = 0.7
_MODEL_LIMITS_SHARE = 0.08
_MOST_CELLS_TO_VARY = 10_000  # on a larger grid, even a thorough examination only samples


def tunings(case: Examination) -> bool:
    """Thresholds change the search's speed, never its answer."""
    search = case.plan.panel[0]
    return bool([case.ask(search, tuning) for tuning in case.some(case.tunings(search)[1:])])


def symmetry(case: Examination) -> bool:
    """Turning, reflecting or framing a grid keeps its answer, and so does walking a maze backwards."""
    if not case.takes(_CHANGED_GRID_SHARE):
        return False
    search = case.plan.panel[0]
    for words, change in case.some([*_ORIENTATIONS.items(), *case.puzzle.equivalents.items()]):
        for tuning in case.some(case.tunings(search)):
            case.ask(search, tuning, words, change(case.grid))
    return True


def obstacles(case: Examination) -> bool:
    """Obstacles off an optimal route keep the answer. With few routes left, a cut that loses one shows."""
    search, puzzle = case.plan.panel[0], case.puzzle
    if case.searched.status != "optimal" or not case.takes(_CHANGED_GRID_SHARE):
        return False
    for share in case.some(_SHARES_OF_BARE_CELLS):
        rng = Random(zlib.crc32(case.grid.cells))  # so that a saved grid repeats it
        grid = hemmed_in(case.grid, case.searched.moves or "", puzzle.walkers, puzzle.obstacle, share, rng)
        for tuning in case.some(case.tunings(search)):
            case.ask(search, tuning, f"with obstacles on {share:.0%} of the bare cells off its route", grid)
    return True


def limits(case: Examination) -> bool:
    """Wherever a limit stops the search, `bound ≤ answer ≤ value`."""
    if not case.takes(_SEARCH_LIMITS_SHARE):
        return False
    search, cells = case.plan.panel[0], len(case.grid.cells)
    for tuning in case.some(case.tunings(search)):
        for work in case.some(_WORK_PER_CELL_AT_A_STOP):
            stop = Limits(watcher=_stop, work_between_polls=int(work * cells))
            case.ask(search, tuning, f"stopped after {stop.work_between_polls:,} units of work", limits=stop)
        for size in case.some(_BYTES_PER_CELL_AT_A_STOP):
            stop = Limits(case.allowance(search), size * cells / MEGABYTE)
            case.ask(search, tuning, f"within {size * cells:,} bytes", limits=stop)
    return True


def backends(case: Examination) -> bool:
    """Every other backend, under any of its tunings and limits, agrees with the search."""
    for member in case.plan.panel[1:]:
        if case.cells <= member.most_cells and case.takes(member.share):
            for tuning in case.some(case.tunings(member)) if case.takes(_TUNED_MODEL_SHARE) else [DEFAULT]:
                _ask_with_and_without_a_stop(case, member, tuning)
    return True


SCREENING = {rule.__name__: rule for rule in (tunings, symmetry, obstacles, limits)}  # the search alone: microseconds
MODELLING = {rule.__name__: rule for rule in (backends,)}  # milliseconds
PROPERTIES = SCREENING | MODELLING


def examine(grid: Grid, plan: Plan, names: Iterable[str] = PROPERTIES, rng: Random | None = None) -> Examination:
    """Raises `Disagreement` unless the named properties hold. Without an `rng`, every option of each is tried."""
    if rng is None and grid.width * grid.height > _MOST_CELLS_TO_VARY:
        rng = Random(zlib.crc32(grid.cells))
    case = Examination(grid, plan, rng)
    for name in names:
        case.check(name, PROPERTIES[name])
    return case


def _ask_with_and_without_a_stop(case: Examination, member: Member, tuning: str) -> None:
    is_routine = max(case.grid.width, case.grid.height) <= case.puzzle.judge_side
    must_prove = tuning == DEFAULT and member is case.plan.panel[1] and is_routine
    whole = case.ask(member, tuning, must_prove=must_prove)
    if case.takes(_MODEL_LIMITS_SHARE) and whole.seconds < case.allowance(member) / 4:
        for share in case.some(_SHARES_OF_THE_TIME):
            stop = Limits(share * whole.seconds, work_between_polls=0)
            case.ask(member, tuning, f"stopped at {share:.0%} of its time", limits=stop)


def _stop(_: Attempt) -> None:
    raise LimitReached("stopped on purpose")
