"""The `-plain` backends: each solver on the formulation of `plain.py`, as it stands."""

from collections.abc import Callable
from functools import partial

from ortools.sat.python.cp_model import Constraint, CpModel, IntVar

from treadlight.models import plain
from treadlight.models.engines import cpsat, mip
from treadlight.models.engines.calls import Outcome, require_room, start_stats
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.replay import replay

_BYTES_PER_CELL = 32_000  # the graph, the model and CP-SAT with its LP; measured, rounded up
_WORK_PER_CALL = 100  # as an attempt counts it


class _PollingModel(CpModel):
    """A large model takes seconds to build, and the time limit holds meanwhile."""

    def __init__(self, attempt: Attempt) -> None:
        super().__init__()
        self._attempt = attempt

    def new_bool_var(self, name: str) -> IntVar:
        self._attempt.spend(_WORK_PER_CALL)
        return super().new_bool_var(name)

    def add(self, ct: object) -> Constraint:
        self._attempt.spend(_WORK_PER_CALL)
        return super().add(ct)  # type: ignore[arg-type]


def solve_plainly(minimise: Callable[[cpsat.Proto, Attempt], Outcome], grid: Grid, attempt: Attempt) -> None:
    start_stats(attempt)
    require_room(_BYTES_PER_CELL * (grid.width * grid.height - grid.cells.count(b"#")), attempt)
    flow = plain.formulate(_PollingModel(attempt), grid.rows, every_route=False)
    outcome = minimise(flow.model.proto, attempt)
    attempt.prove(outcome.bound)
    if outcome.values is not None:
        moves = plain.moves_along(flow.route(outcome.values.tolist()), grid.rows)
        attempt.offer(moves, replay(grid, moves))
    if outcome.stopped_by is not None:
        raise outcome.stopped_by


plain_cpsat = partial(solve_plainly, cpsat.minimise_fully)
plain_highs = partial(solve_plainly, partial(mip.minimise, "HiGHS"))
plain_scip = partial(solve_plainly, partial(mip.minimise, "SCIP"))
