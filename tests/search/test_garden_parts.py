"""Each part of the garden search, against a plain statement of what it must keep."""

from collections import defaultdict, deque
from itertools import product
from random import Random

import networkx as nx
import pytest

from support import drawn, random_grids
from treadlight import RoseGarden
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.errors import LimitReached, RouteError
from treadlight.puzzles.replay import replay
from treadlight.search.ints import IntList, Lease
from treadlight.search.roses.branching import Fork
from treadlight.search.roses.contraction import Contraction
from treadlight.search.roses.field import Field
from treadlight.search.roses.graph import UNSEEN
from treadlight.search.roses.labelling import LabelSearch
from treadlight.search.roses.labels import NO_LABEL, Labels
from treadlight.search.roses.scout import scout
from treadlight.search.roses.spare import ALL_WALKERS, of_walker, toll
from treadlight.search.roses.sweep import Estimate, shave, sweep
from treadlight.search.roses.tuning import GARDEN_TUNING
from treadlight.search.roses.weighting import Weighting

EVEN = Weighting(3, 3, 3, 3)
LEANING = [Weighting(*(9 if walker == heavy else 1 for walker in range(4))) for heavy in range(4)]


def packed(amounts):
    return sum(amount * toll(1 << walker) for walker, amount in enumerate(amounts))


def roses_at(graph, node):
    return [graph.masks[node] >> walker & 1 for walker in range(4)]


def neighbours(graph, node):
    beside = [graph.neighbour(node, index) for index in range(graph.degree(node))]
    return [other for other in beside if graph.in_play[other] == UNSEEN]


def pareto_front(graph, budget):
    """The undominated counts of the routes within budget, by a plain label-correcting search."""
    fronts = defaultdict(list, {graph.source: [(0, 0, 0, 0)]})
    queue = deque([(graph.source, (0, 0, 0, 0))])
    while queue:
        node, counts = queue.popleft()
        for other in neighbours(graph, node):
            then = tuple(map(int.__add__, counts, roses_at(graph, other), strict=True))
            if max(then) <= budget and not any(all(map(int.__le__, kept, then, strict=True)) for kept in fronts[other]):
                fronts[other].append(then)
                queue.append((other, then))
    return undominated(fronts[graph.sink])


def undominated(counts):
    return {
        one
        for one in counts
        if not any(other != one and all(map(int.__le__, other, one, strict=True)) for other in counts)
    }


def small_problems():
    """A contracted graph, an attempt, a budget that some routes meet, and the front within it."""
    for garden in random_grids("roses", 120, range(7, 12)):
        attempt = Attempt(Limits())
        field = Field(garden, GARDEN_TUNING, attempt)
        estimate, route = sweep(field.graph, EVEN, 0)
        budget = field.graph.worst(route)
        if budget:
            front = pareto_front(field.graph, budget)
            shave(field.graph, estimate, budget)
            yield Contraction(field.graph).run(), attempt, budget, front


def test_shaving_contraction_and_scouting_keep_every_undominated_route():
    arcs_removed = 0
    for graph, attempt, budget, front in small_problems():
        assert pareto_front(graph, budget) == front
        arcs_removed += sum(map(graph.degree, range(graph.size())))
        scout(graph, LabelSearch(attempt), budget, 0)
        arcs_removed -= sum(map(graph.degree, range(graph.size())))
        assert pareto_front(graph, budget) == front
    assert arcs_removed > 100


def test_shaving_refuses_a_weight_of_zero_and_a_sweep_that_never_left_the_free_nodes():
    graph = Field(drawn("roses", "dense", 9), GARDEN_TUNING, Attempt(Limits())).graph
    with pytest.raises(AssertionError, match="some weight"):
        shave(graph, sweep(graph, Weighting(4, 4, 4, 0), 0)[0], 4)
    with pytest.raises(AssertionError, match="beyond the free nodes"):
        shave(graph, Estimate(EVEN, graph), 4)


def test_a_step_straight_back_would_be_dominated():
    labels, spare = Labels(Attempt(Limits())), packed([2, 2, 2, 2])
    labels.clear(2)
    there = labels.add(1, spare, labels.add(0, spare, NO_LABEL))
    assert all(labels.add(0, spare - toll(mask), there) == NO_LABEL for mask in range(16))


def test_the_label_search_refuses_a_budget_that_overflows_a_lane():
    attempt = Attempt(Limits())
    graph = Field(drawn("roses", "dense", 9), GARDEN_TUNING, attempt).graph
    with pytest.raises(AssertionError, match="fit their lane"):
        LabelSearch(attempt).run(graph, [Estimate(EVEN, graph)], graph.source, 2**14, 100, True)


def test_two_branches_hold_every_undominated_route_between_them():
    narrowed = 0
    for graph, _, budget, front in small_problems():
        routes = [sweep(graph, weighting, 0)[1] for weighting in LEANING]
        for weighting, also_inside in [(EVEN, 0), (EVEN, 1), (LEANING[0], 0), (LEANING[1], 6)]:
            fork = Fork(graph, sweep(graph, weighting, UNSEEN)[0], 12, also_inside)
            if fork.place_between(routes):
                one, other = (pareto_front(fork.branch(side), budget) for side in (True, False))
                assert undominated(one | other) == front
                narrowed += one != front
    assert narrowed > 20


@pytest.mark.parametrize("family", ["sparse", "forks", "labyrinth"])
def test_an_estimate_is_exact_up_to_its_horizon(family):
    attempt = Attempt(Limits())
    graph = Field(drawn("roses", family, 31), GARDEN_TUNING, attempt).graph
    weighting = Weighting(1, 2, 4, 5)
    estimate, _ = sweep(graph, weighting, 0)
    nodes = [graph.sink, *(cell for cell in range(32, 31 * 32) if cell % 32 < 31 and graph.in_play[cell] == UNSEEN)]
    arcs = nx.DiGraph((node, other) for node in nodes for other in neighbours(graph, node))
    distances = nx.shortest_path_length(arcs, graph.sink, weight=lambda at, *_: weighting.cost(*roses_at(graph, at)))
    assert estimate.horizon == distances[graph.source]
    assert all(estimate.ahead(node) == min(distance, estimate.horizon) for node, distance in distances.items())


@pytest.mark.parametrize("least", [0, 1990])
def test_the_tree_finds_a_dominating_label_just_when_there_is_one(least):
    rng = Random(1)
    labels = Labels(Attempt(Limits()))
    labels.clear(1)
    kept = []
    for _ in range(1500):
        spare = [least + rng.randrange(11) for _ in range(3)]
        spare.append(4 * least + 30 - sum(spare) + rng.randrange(3))  # near a plane, so that few dominate
        dominated = any(all(map(int.__ge__, other, spare, strict=True)) for other in kept)
        assert (labels.add(0, packed(spare), NO_LABEL) == NO_LABEL) == dominated
        if not dominated:
            kept.append(spare)
    assert 300 < len(kept) < 1200


def test_the_largest_budget_fits_every_lane():
    for mask, walker in product(range(16), range(4)):
        assert of_walker(2000 * toll(ALL_WALKERS) - toll(mask), walker) == 2000 - (mask >> walker & 1)


def test_a_lean_keeps_the_total_and_leaves_every_walker_some_weight():
    starts = [EVEN, *LEANING, Weighting(1, 1, 4000, 4046)]
    leant = [(start, start.leaning(*lean)) for start in starts for lean in product(range(4), (-1.0, -0.3, 0.3, 1.0))]
    for start, lean in leant:
        assert lean is None or lean.total == start.total
        assert lean is None or min(lean.north, lean.east, lean.south, lean.west) >= 1
    assert sum(lean is not None for _, lean in leant) > len(leant) // 3


def test_a_best_route_with_a_gap_is_left_for_the_replay_to_reject():
    garden, attempt = RoseGarden(["RRRRR", "RRRRR", "RRPRR", "RRRRR", "RRRRR"]), Attempt(Limits())
    field, route = Field(garden, GARDEN_TUNING, attempt), IntList()
    route.push(garden.cell_at(0, 2))
    field.consider(field.graph, route)
    field.offer_best()
    with pytest.raises(RouteError, match="does not leave the garden"):
        replay(garden, attempt.moves)


def test_a_lease_gives_its_bytes_back_when_freed():
    attempt = Attempt(Limits(megabytes=1))
    for _ in range(3):
        lease = Lease(600_000, attempt)
        del lease
    with pytest.raises(LimitReached):
        _ = [Lease(600_000, attempt) for _ in range(2)]
