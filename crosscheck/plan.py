"""What a campaign has been asked to do."""

from collections.abc import Callable, Collection
from copy import copy
from functools import cached_property
from typing import NamedTuple

from treadlight.crosscheck.clock import Deadline
from treadlight.puzzles.solver import Backend, Solver

DEFAULT = "default"  # the tuning that users get


class Member:
    """A backend on the panel. It is loaded when first used, by whichever process uses it.

    It sees a `share` of the grids that are modelled, among those of up to `most_cells`.
    """

    def __init__(
        self,
        name: str,
        load: Callable[[str], Solver],
        load_tunings: Callable[[str], dict[str, dict[str, Backend]]],
        share: float,
        most_cells: float,
    ) -> None:
        self.name = name
        self._load = load
        self._load_tunings = load_tunings
        self._tunings: dict[str, dict[str, Solver]] = {}
        self.share = share
        self.most_cells = most_cells

    @cached_property
    def solver(self) -> Solver:
        return self._load(self.name)

    def tunings(self, puzzle: str) -> dict[str, Solver]:
        """The default comes first."""
        if puzzle not in self._tunings:
            tuned = self._load_tunings(self.name).get(puzzle, {})
            self._tunings[puzzle] = {DEFAULT: self.solver} | {name: Solver(self.name, tuned[name]) for name in tuned}
        return self._tunings[puzzle]

    def only(self, tunings: Collection[str]) -> "Member":
        """The same backend with fewer tunings besides the default, for this process."""
        narrowed = copy(self)
        narrowed._tunings = {}
        narrowed._load_tunings = lambda name: {
            puzzle: {tuning: tuned[tuning] for tuning in tuned if tuning in tunings}
            for puzzle, tuned in self._load_tunings(name).items()
        }
        return narrowed

    def __reduce__(self) -> tuple[object, ...]:
        return Member, (self.name, self._load, self._load_tunings, self.share, self.most_cells)


class Plan(NamedTuple):
    panel: tuple[Member, ...]  # the search, then CP-SAT, then any others
    seed: int
    examples: int | None
    max_size: int | None
    deadline: Deadline
    time_limit: float  # for each grid and backend
    jobs: int

    @property
    def search(self) -> Solver:
        return self.panel[0].solver

    @property
    def cpsat(self) -> Solver:
        return self.panel[1].solver

    @property
    def plain_search(self) -> Solver:
        return next(member.solver for member in self.panel if member.name == "search-plain")
