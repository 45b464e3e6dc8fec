"""The formulation of `plain.py` on a reduced network, built from arrays, which is many times as quick.

Nothing here bars a node from being entered twice. That makes a cycle, which only costs, and is left out of the route.
"""

from collections.abc import Callable

import numpy as np

from treadlight.models.engines import cpsat, mip
from treadlight.models.engines.calls import require_room, start_stats
from treadlight.models.engines.cpsat import OPEN_BELOW, Proto, Variable
from treadlight.models.ice.blocks import Ice
from treadlight.models.network import Ints, Network
from treadlight.models.roses.walkers import TRAMPLES
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import Attempt

type Walk = Callable[[Ints], tuple[str, int]]  # gives the moves and the value of a route, from the arcs of a flow

BYTES_PER_ARC = 8000  # CP-SAT with its LP; measured, rounded up
_WORK_PER_ROW = 10  # as an attempt counts it
_STEP = Variable()
_STEP.domain.extend((0, 1))


class ReducedModel:
    """One unit of flow from source to sink. The first variables of `proto` are the network's arcs."""

    def __init__(self, network: Network, attempt: Attempt) -> None:
        require_room(BYTES_PER_ARC * len(network), attempt)
        self.network = network
        self.proto = Proto()
        self.proto.variables.extend([_STEP] * len(network))
        self._conserve_flow(attempt)

    def _conserve_flow(self, attempt: Attempt) -> None:
        """For each node: Σ leaving − Σ entering = 1 at the source, −1 at the sink, and 0 elsewhere."""
        network = self.network
        supply = {network.source_rank: 1, network.sink_rank: -1}
        ends = np.concatenate([network.tail_ranks, network.head_ranks])
        order = ends.argsort(kind="stable")
        is_entering, arcs = np.divmod(order, len(network))
        columns, signs = arcs.tolist(), (1 - 2 * is_entering).tolist()
        starts = ends[order].searchsorted(np.arange(len(network.nodes) + 1)).tolist()
        for node in range(len(network.nodes)):
            attempt.spend(_WORK_PER_ROW)
            terms, side = slice(starts[node], starts[node + 1]), supply.get(node, 0)
            self._add_row(columns[terms], signs[terms], side, side)

    def limit_melting(self, ice: Ice) -> None:
        """For each block that these arcs could break: Σ steps onto it ≤ its capacity."""
        block_of, lengths = ice.block_of[self.network.cells], self.network.lengths
        for block in ice.broken_by(self.network.cells, lengths).tolist():
            arcs = (block_of == block).nonzero()[0]
            self._add_row(arcs.tolist(), lengths[arcs].tolist(), OPEN_BELOW, ice.capacity.item(block))

    def minimise(self, costs: Ints, at_most: int) -> None:
        """Minimise Σ cost · step."""
        arcs = costs.nonzero()[0]
        columns, coefficients = arcs.tolist(), costs[arcs].tolist()
        if at_most < costs.sum():
            self._add_row(columns, coefficients, OPEN_BELOW, at_most)
        if columns:
            self.proto.objective.vars.extend(columns)
            self.proto.objective.coeffs.extend(coefficients)

    def minimise_worst_walker(self, masks: Ints, lowest: int, highest: int) -> None:
        """Minimise worst, where for each walker: Σ steps onto that walker's roses ≤ worst."""
        worst = len(self.proto.variables)
        self.proto.variables.add().domain.extend((lowest, highest))
        for meets_rose in TRAMPLES[masks[self.network.cells]].T:
            arcs = meets_rose.nonzero()[0].tolist()
            self._add_row([*arcs, worst], [1] * len(arcs) + [-1], OPEN_BELOW, 0)
        self.proto.objective.vars.append(worst)
        self.proto.objective.coeffs.append(1)

    def _add_row(self, columns: list[int], coefficients: list[int], lowest: int, highest: int) -> None:
        row = self.proto.constraints.add().linear
        row.vars.extend(columns)
        row.coeffs.extend(coefficients)
        row.domain.extend((lowest, highest))


class Modeller:
    """Hands one grid's reduced models to a solver, and what it finds to the attempt."""

    def __init__(self, solver: str, attempt: Attempt, tuning: Tuning) -> None:
        self._solver = solver
        self.attempt = attempt
        self.tuning = tuning
        start_stats(attempt)

    def solve(
        self, model: ReducedModel, walk: Walk, bound_from: Callable[[int], int] | None = None, may_give_up: bool = False
    ) -> int:
        """Gives the model's bound. `bound_from` turns that into the puzzle's; without it, the model proves nothing."""
        if self._solver == "CP-SAT":
            outcome = cpsat.minimise(model.proto, self.attempt, self.tuning, may_give_up)
        else:
            outcome = mip.minimise(self._solver, model.proto, self.attempt)
        if bound_from is not None:
            self.attempt.prove(bound_from(outcome.bound))
        if outcome.values is not None:
            self.attempt.offer(*walk(outcome.values[: len(model.network)].nonzero()[0]))
        if outcome.stopped_by is not None:  # only now, so that a limit loses nothing that was found
            raise outcome.stopped_by
        return outcome.bound
