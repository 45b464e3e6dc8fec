"""What happens once the backends disagree: shrink the grid, and ask everyone about it."""

import math
from collections.abc import Iterable
from contextlib import suppress

from treadlight.crosscheck.backends.examination import Claim, Disagreement, Finding
from treadlight.crosscheck.backends.properties import PROPERTIES, examine
from treadlight.crosscheck.claims import bounds_of
from treadlight.crosscheck.grids.shrink import Grids, one_by_one, shrink
from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.grid import Grid

_SECONDS_FOR_AN_OPINION = 1


class Shrinking:
    """`finding` is the smallest so far."""

    def __init__(self, finding: Finding, plan: Plan) -> None:
        self.finding = finding
        self.is_finished = False
        self._plan = plan._replace(deadline=plan.deadline.overtime())

    def run(self) -> None:
        # A changed grid is as good a start, and needs no change to show the fault if the backends differ on it.
        if self.finding.property == "obstacles":
            others = [name for name in PROPERTIES if name != "obstacles"]
            any(self._fails(claim.grid, others, self._plan) for claim in self.finding.claims[::-1])
        shrink([self.finding.grid], one_by_one(self._still_fails))
        self.is_finished = True

    def opinions(self) -> tuple[dict[str, str], int | None]:
        """What the two backends and the oracle say; and the oracle's answer, or that of the best route."""
        grid = self.finding.grid
        words: dict[str, str] = {}
        best = min(claim.high for claim in self.finding.claims)
        for solver in self._plan.search, self._plan.cpsat, self._plan.plain_search:
            with suppress(Exception):  # a crash is what the finding is about
                result = solver.solve(grid, Limits(_SECONDS_FOR_AN_OPINION))
                words[solver.name], best = result.summary, min(best, bounds_of(result)[1])
        return words, None if best == math.inf else int(best)

    def _still_fails(self, grids: Grids) -> bool:
        found = self.finding
        self._plan.deadline.progress.doing = f"shrinking a disagreement, now {found.grid.width}×{found.grid.height}"
        self._plan.deadline.check()
        return self._fails(grids[0], PROPERTIES.keys() & {found.property}, self._only(found.claims))

    def _only(self, claims: list[Claim]) -> Plan:
        """The plan, less the backends and tunings that have no part in the claims."""
        panel = [
            member.only([claim.tuning for claim in claims if claim.backend == member.name])
            for member in self._plan.panel
            if member is self._plan.panel[0] or any(claim.backend == member.name for claim in claims)
        ]
        return self._plan._replace(panel=tuple(panel))

    def _fails(self, grid: Grid, names: Iterable[str], plan: Plan) -> bool:
        try:
            examine(grid, plan, names)
        except Disagreement as disagreement:
            self.finding = disagreement.finding
            return True
        return False
