"""The one table of backends. An entry here is all that the commands, `crosscheck` and the tests need."""

from functools import cache
from typing import Any

from treadlight.puzzles.signals import import_whole
from treadlight.puzzles.solver import Backend, Solver


class Entry:
    """Where a backend is, as `module:name`, since OR-Tools takes longer to load than most solves.

    `tuned` names a table, by puzzle and then by name, of the same backend with lowered thresholds.
    `crosscheck` gives the backend a `share` of the grids that it models, among those of up to `most_cells`.
    """

    def __init__(self, function: str, tuned: str = "", share: float = 1, most_cells: float = float("inf")) -> None:
        self.function = function
        self.tuned = tuned
        self.share = share
        self.most_cells = most_cells


BACKENDS = {
    "search": Entry("treadlight.search.backend:search", "treadlight.search.backend:TUNED"),
    "cpsat": Entry("treadlight.models.backend:cpsat", "treadlight.models.backend:TUNED"),
    "highs": Entry("treadlight.models.backend:highs", share=0.03, most_cells=441),
    "scip": Entry("treadlight.models.backend:scip", share=0.03, most_cells=441),
    "search-plain": Entry("treadlight.search.plain:search", share=0.1, most_cells=121),
    "cpsat-plain": Entry("treadlight.models.plain_backend:plain_cpsat", share=0.05, most_cells=121),
    "highs-plain": Entry("treadlight.models.plain_backend:plain_highs", share=0.01, most_cells=121),
    "scip-plain": Entry("treadlight.models.plain_backend:plain_scip", share=0.01, most_cells=121),
}


@cache
def solver_named(backend: str) -> Solver:
    if backend not in BACKENDS:
        raise ValueError(f"unknown backend {backend!r}: choose from {', '.join(BACKENDS)}")
    return Solver(backend, _load(BACKENDS[backend].function))


def tunings_of(backend: str) -> dict[str, dict[str, Backend]]:
    tuned = BACKENDS[backend].tuned
    return _load(tuned) if tuned else {}


def _load(place: str) -> Any:
    module, _, name = place.partition(":")
    return getattr(import_whole(module), name)
