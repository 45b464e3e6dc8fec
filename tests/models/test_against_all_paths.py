"""The public model, under a modeller's constraints and objectives, against a list of every simple path."""

from itertools import pairwise
from random import Random
from typing import NamedTuple

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treadlight import RouteError, build_model
from treadlight.models import plain
from treadlight.puzzles.replay import replay, roses_trampled
from treadlight.strategies import gardens, mazes


class Path(NamedTuple):
    cells: list
    moves: str
    value: int


class Term(NamedTuple):
    """One quantity, as the model states it and as it is read off a path."""

    stated: object
    of: object


def legal_paths(grid):
    graph, last = nx.grid_2d_graph(grid.height, grid.width), grid.width - 1
    graph.remove_nodes_from(plain.marked(grid.rows, "#"))
    if grid.puzzle == "ice":
        paths = nx.all_simple_paths(graph, *plain.marked(grid.rows, "S"), *plain.marked(grid.rows, "G"))
    else:
        edge = [cell for cell in graph if 0 in cell or last in cell]
        paths = ([*path, plain.OUTSIDE] for path in nx.all_simple_paths(graph, (last // 2, last // 2), edge))
    for path in paths:
        moves = plain.moves_along(path, grid.rows)
        try:
            yield Path([cell for cell in path if cell != plain.OUTSIDE], moves, replay(grid, moves))
        except RouteError:
            continue


def visit(whole, rng):
    cell = rng.randrange(whole.grid.height), rng.randrange(whole.grid.width)
    return Term(whole.visits(*cell), lambda path: cell in path.cells)


def load(whole, rng):
    """One walker's roses, or the steps on one block."""
    if whole.walkers:
        walker = rng.randrange(4)
        return Term(whole.walkers[walker], lambda path: roses_trampled(whole.grid, path.moves, walker))
    if not whole.blocks:
        return visit(whole, rng)
    block = rng.choice(whole.blocks)
    return Term(block.steps, lambda path: len(set(block.cells) & set(path.cells)))


def value(whole, rng):
    return Term(whole.objective, lambda path: path.value)


def turns(whole, rng):
    def is_turn(before, after):
        return before[0] != after[0] and before[1] != after[1]

    turned = []
    for (u, v), first in whole.steps.items():
        for (origin, w), second in whole.steps.items():
            if origin == v and is_turn(u, w):
                turned.append(whole.model.new_bool_var(""))
                whole.model.add_min_equality(turned[-1], first, second)
    return Term(sum(turned), lambda path: sum(map(is_turn, path.cells, path.cells[2:], strict=False)))


def constrain(whole, rng):
    """Adds a random constraint, and gives the same as a test of a path."""
    model, (one, other, third) = whole.model, (visit(whole, rng) for _ in range(3))
    amount, most = rng.choice([load, value])(whole, rng), rng.randrange(6)
    match rng.randrange(12):
        case 0:
            model.add(one.stated == 1)
            return one.of
        case 1:
            model.add_assumption(one.stated)
            return one.of
        case 2:
            model.add_bool_and(~one.stated)
            return lambda path: not one.of(path)
        case 3:
            model.add_bool_or(one.stated, other.stated, third.stated)
            return lambda path: one.of(path) or other.of(path) or third.of(path)
        case 4:
            model.add_bool_or(one.stated, ~other.stated)
            return lambda path: one.of(path) or not other.of(path)
        case 5:
            model.add_exactly_one(one.stated, other.stated)
            return lambda path: one.of(path) != other.of(path)
        case 6:
            model.add(one.stated + other.stated + third.stated >= 2)
            return lambda path: one.of(path) + other.of(path) + third.of(path) >= 2
        case 7:
            model.add(amount.stated <= most)
            return lambda path: amount.of(path) <= most
        case 8:
            model.add(amount.stated >= most)
            return lambda path: amount.of(path) >= most
        case 9:
            model.add(amount.stated >= most).only_enforce_if(one.stated)
            return lambda path: amount.of(path) >= most or not one.of(path)
        case 10 if whole.steps:
            arc = rng.choice(list(whole.steps))
            model.add(whole.step(*arc) == 1)
            return lambda path: arc in pairwise(path.cells)
        case _:
            model.clear_hints()
            model.add_hint(one.stated, rng.randrange(2))
            return lambda path: True


def check(grid, rng):
    whole, paths = build_model(grid), list(legal_paths(grid))
    for _ in range(rng.randrange(5)):
        paths = list(filter(constrain(whole, rng), paths))
    goal, best_of = value(whole, rng), min
    if rng.random() < 0.4:
        goal, best_of = rng.choice([value, load, turns])(whole, rng), rng.choice([min, max])
        (whole.model.minimize if best_of is min else whole.model.maximize)(goal.stated)
    best = best_of(map(goal.of, paths), default=None)
    optimal = sorted(path.moves for path in paths if goal.of(path) == best)

    result = whole.solve()
    assert result.status == ("optimal" if paths else "infeasible")
    assert result.objective == best
    assert result.moves in (optimal or [None])
    assert sorted(whole.optimal_routes()) == optimal


@pytest.mark.parametrize("examples", [150, pytest.param(10_000, marks=pytest.mark.soak)])
def test_solve_and_optimal_routes_agree_with_the_list(examples):
    @settings(max_examples=examples)
    @given(mazes(max_size=4, solvable=False) | gardens(max_size=3), st.integers())
    def agree(grid, seed):
        check(grid, Random(seed))

    agree()
