"""The formulation of `plain.py` on a reduced network, built from arrays, which is many times as quick.

Nothing here bars a node from being entered twice. That makes a cycle, which only costs, and is left out of the route.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from treadlight.models.chains import chains_of
from treadlight.models.engines import cpsat, mip
from treadlight.models.engines.calls import require_room, start_stats
from treadlight.models.engines.cpsat import OPEN_BELOW, Proto, Variable
from treadlight.models.ice.blocks import Ice
from treadlight.models.network import Ints, Network
from treadlight.models.roses.walkers import TRAMPLES
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import Attempt

type Walk = Callable[[Ints], tuple[str, int]]  # gives the moves and the value of a route, from the arcs of a flow

_BYTES_PER_VARIABLE = 3000  # to load a model with its LP, as measured; from then on, the solver's memory is watched
_WORK_PER_ROW = 10  # as an attempt counts it
_STEP = Variable()
_STEP.domain.extend((0, 1))


class _Sum(NamedTuple):
    variables: list[int]
    coefficients: list[int]


_NOTHING = _Sum([], [])


class ReducedModel:
    """One unit of flow from source to sink. Each arc has a Boolean, which the arcs of a chain may share."""

    def __init__(self, network: Network, attempt: Attempt, by_chain: bool) -> None:
        self.network = network
        self._attempt = attempt
        self._variable_of = chains_of(network).of_arc if by_chain else np.arange(len(network))
        self._variables = int(self._variable_of.max(initial=-1)) + 1
        require_room(_BYTES_PER_VARIABLE * self._variables, self._attempt)
        self.proto = Proto()
        self.proto.variables.extend([_STEP] * self._variables)
        self._conserve_flow()

    def arcs_taken(self, solution: Ints) -> Ints:
        return solution[self._variable_of].nonzero()[0]

    def _conserve_flow(self) -> None:
        """For each node: Σ leaving − Σ entering = 1 at the source, −1 at the sink, and 0 elsewhere."""
        network = self.network
        supply = {network.source_rank: 1, network.sink_rank: -1}
        nodes = np.concatenate([network.tail_ranks, network.head_ranks])
        variables = np.concatenate([self._variable_of, self._variable_of])
        sums = self._sums(nodes, variables, np.repeat([1, -1], len(network)))
        for node in sorted(sums.keys() | supply.keys()):
            self._add_row(sums.get(node, _NOTHING), supply.get(node, 0), supply.get(node, 0))

    def limit_melting(self, ice: Ice) -> None:
        """For each block that these arcs could break: Σ steps onto it ≤ its capacity."""
        blocks, lengths = ice.block_of[self.network.cells], self.network.lengths
        at_risk = ice.breaks(self.network.cells, lengths)[blocks]
        if not at_risk.any():
            return
        for block, steps in self._sums(blocks[at_risk], self._variable_of[at_risk], lengths[at_risk]).items():
            self._add_row(steps, OPEN_BELOW, ice.capacity.item(block))

    def minimise(self, costs: Ints, lowest: int, highest: int) -> None:
        """Minimise Σ cost · step. No solution is below `lowest`, so the solver may stop at one that meets it."""
        total = self._total(costs)
        if lowest > 0 or highest < sum(total.coefficients):
            self._add_row(total, lowest, highest)
        if total.variables:
            self.proto.objective.vars.extend(total.variables)
            self.proto.objective.coeffs.extend(total.coefficients)

    def minimise_worst_walker(self, masks: Ints, lowest: int, highest: int) -> None:
        """Minimise worst, where for each walker: Σ steps onto that walker's roses ≤ worst."""
        worst = len(self.proto.variables)
        self.proto.variables.add().domain.extend((lowest, highest))
        for meets_rose in TRAMPLES[masks[self.network.cells]].T:
            roses = self._total(meets_rose)
            self._add_row(_Sum([*roses.variables, worst], [*roses.coefficients, -1]), OPEN_BELOW, 0)
        self.proto.objective.vars.append(worst)
        self.proto.objective.coeffs.append(1)

    def _total(self, by_arc: Ints) -> _Sum:
        coefficients = np.bincount(self._variable_of, by_arc).astype(np.intp)
        variables = coefficients.nonzero()[0]
        return _Sum(variables.tolist(), coefficients[variables].tolist())

    def _sums(self, rows: Ints, variables: Ints, coefficients: Ints) -> dict[int, _Sum]:
        """Gathers terms by row, and adds up those of one variable. A row whose terms cancel is left out."""
        self._attempt.spend(len(rows))
        terms, place = np.unique(rows * self._variables + variables, return_inverse=True)
        totals = np.bincount(place, coefficients).astype(np.intp)
        rows, variables = np.divmod(terms[totals != 0], self._variables or 1)
        names, starts = np.unique(rows, return_index=True)
        columns, factors = variables.tolist(), totals[totals != 0].tolist()
        spans = pairwise([*starts.tolist(), len(rows)])
        return {name: _Sum(columns[a:b], factors[a:b]) for name, (a, b) in zip(names.tolist(), spans, strict=True)}

    def _add_row(self, total: _Sum, lowest: int, highest: int) -> None:
        self._attempt.spend(_WORK_PER_ROW)
        row = self.proto.constraints.add().linear
        row.vars.extend(total.variables)
        row.coeffs.extend(total.coefficients)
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
            self.attempt.offer(*walk(model.arcs_taken(outcome.values)))
        if outcome.stopped_by is not None:  # only now, so that a limit loses nothing that was found
            raise outcome.stopped_by
        return outcome.bound
