"""The mathematics of both models. Every row is linear, so any MIP solver can take them too.

x[u, v] ∈ {0, 1} says that the route steps from u to v. The arcs may be all of a grid's, or any subset.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

from treadlight.models.graphs import WALKERS, Arc, Ice, paced
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.moves import DIRECTION_NAMES


class PathFlow:
    """One unit of flow from source to sink, which enters no node twice."""

    def __init__(
        self,
        model: CpModel,
        arcs: Iterable[Arc],
        source: int,
        sink: int,
        attempt: Attempt,
        name: Callable[[int], str] = str,
    ) -> None:
        self.model = model
        self.source = source
        self.sink = sink
        self.name = name
        self.arcs: dict[Arc, IntVar] = {}
        self.entering: dict[int, list[IntVar]] = defaultdict(list)
        self.leaving: dict[int, list[IntVar]] = defaultdict(list)
        for tail, head in paced(arcs, attempt):
            step = self.arcs[tail, head] = self.model.new_bool_var(f"step_{name(tail)}_{name(head)}")
            self.leaving[tail].append(step)
            self.entering[head].append(step)
        for node in paced(sorted({source, sink, *self.entering, *self.leaving}), attempt):
            self._conserve_flow(node)

    def _conserve_flow(self, node: int) -> None:
        """Σ leaving − Σ entering = supply, and Σ entering ≤ 1."""
        entering, leaving = self.entering[node], self.leaving[node]
        supply = (node == self.source) - (node == self.sink)
        balance = LinearExpr.weighted_sum(leaving + entering, [1] * len(leaving) + [-1] * len(entering))
        self.model.add_linear_constraint(balance, supply, supply).with_name(f"flow_{self.name(node)}")
        if len(entering) > 1 and len(leaving) > 1:  # otherwise the balance implies it
            self.model.add(LinearExpr.sum(entering) <= 1).with_name(f"once_{self.name(node)}")

    def steps_onto(self, nodes: Iterable[int]) -> LinearExpr:
        return LinearExpr.sum([step for node in nodes for step in self.entering[node]])

    def route(self, solver: CpSolver) -> list[int]:
        """The nodes from source to sink. A detached cycle only costs, so it is left out."""
        taken = list(solver.response_proto.solution)
        successor = {tail: head for (tail, head), step in self.arcs.items() if taken[step.index]}
        route = [self.source]
        while route[-1] != self.sink:
            route.append(successor.pop(route[-1]))
        return route


def limit_melting(flow: PathFlow, ice: Ice) -> None:
    """For each block: Σ steps onto it ≤ its capacity."""
    cells_of = defaultdict(list)
    for cell in flow.entering:
        if cell in ice.block_of:
            cells_of[ice.block_of[cell]].append(cell)
    for block, cells in cells_of.items():
        if len(cells) > ice.capacity[block]:  # otherwise even a step on every cell would not break it
            flow.model.add(flow.steps_onto(cells) <= ice.capacity[block]).with_name(f"melt_{flow.name(min(cells))}")


def worst_walker(flow: PathFlow, masks: Mapping[int, int], lowest: int, highest: int) -> IntVar:
    """For each walker: Σ steps onto that walker's roses ≤ worst."""
    worst = flow.model.new_int_var(lowest, highest, "worst")
    for walker in WALKERS:
        roses = [node for node in flow.entering if masks.get(node, 0) >> walker & 1]
        flow.model.add(flow.steps_onto(roses) <= worst).with_name(f"walker_{DIRECTION_NAMES[walker]}")
    return worst


def forbid_cycles(flow: PathFlow, attempt: Attempt) -> None:
    """Number the nodes so that each step goes up by one, which no cycle can (Miller, Tucker and Zemlin).

    order[u] − order[v] + n·x[u, v] + (n − 2)·x[v, u] ≤ n − 1, in Desrochers and Laporte's lifted form.
    """
    inner = [node for node in flow.entering if node not in (flow.source, flow.sink)]
    count = len(inner)
    order = {node: flow.model.new_int_var(1, count, f"order_{flow.name(node)}") for node in inner}
    for (tail, head), step in paced(flow.arcs.items(), attempt):
        if tail in order and head in order:
            rise = order[tail] - order[head] + count * step + (count - 2) * flow.arcs[head, tail]
            flow.model.add(rise <= count - 1).with_name(f"rise_{flow.name(tail)}_{flow.name(head)}")
