"""The one table of backends. A line here is all that the commands, `crosscheck` and the tests need."""

from collections.abc import Callable
from functools import cache
from types import ModuleType

from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.signals import import_whole
from treadlight.puzzles.solver import Solver

# Each is loaded only when it is used, since OR-Tools takes longer to load than most solves.
BACKENDS = {
    "search": "treadlight.search.backend:search",
    "cpsat": "treadlight.models.backend:cpsat",
    "highs": "treadlight.models.backend:highs",
    "scip": "treadlight.models.backend:scip",
    "search-plain": "treadlight.search.plain:search",
    "cpsat-plain": "treadlight.models.plain_backend:plain_cpsat",
    "highs-plain": "treadlight.models.plain_backend:plain_highs",
    "scip-plain": "treadlight.models.plain_backend:plain_scip",
}
_TUNED = "search", "cpsat"  # their modules have a table, `TUNED`, of the same backend with lowered thresholds


@cache
def solver_named(name: str) -> Solver:
    if name in BACKENDS:
        return Solver(name, getattr(_module_of(name), BACKENDS[name].partition(":")[2]))
    if ":" in name:
        from treadlight.functions import solver_in_child

        return solver_in_child(name)
    raise UsageError(f"unknown backend {name!r}: choose from {', '.join(BACKENDS)}, or give MODULE:FUNCTION")


def ready_solver(name: str, look: Callable[[], object] = lambda: None) -> Solver:
    """A user's function is loaded now, and refused if that fails. `look` is called meanwhile."""
    if ":" in name:
        from treadlight.functions import load_in_child

        load_in_child(name, look)
    return solver_named(name)


def tunings_for(puzzle: str) -> list[tuple[Solver, str]]:
    """Every backend as users get it, and under each of its other tunings."""
    tunings = [(solver_named(name), "default") for name in BACKENDS]
    for name in _TUNED:
        tunings += [(Solver(name, backend), tuning) for tuning, backend in _module_of(name).TUNED[puzzle].items()]
    return tunings


def _module_of(name: str) -> ModuleType:
    return import_whole(BACKENDS[name].partition(":")[0])
