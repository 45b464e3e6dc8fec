import copy
import pickle
from itertools import islice
from random import Random
from unittest.mock import patch

import networkx as nx
import pytest
from ortools.sat.python import cp_model

from support import drawn, random_grids
from treadlight import IceMaze, RoseGarden, build_model, generate, solve
from treadlight.models.engines import calls, cpsat
from treadlight.models.public import waypoints
from treadlight.models.public.extended import ExtendedModel
from treadlight.puzzles.errors import LimitReached
from treadlight.puzzles.replay import replay, roses_trampled

OPEN_MAZE = IceMaze(["S.G..", ".....", ".....", "....."])
THIN_ICE = IceMaze(["SXXXG", ".###.", "....."])


def solved(whole):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver, solver.solve(whole.model)


def all_routes(whole):
    whole.model.clear_objective()
    return list(whole.optimal_routes())


def test_one_cell_forbidden_and_another_required():
    whole = build_model(OPEN_MAZE)
    whole.model.add(whole.visits(0, 1) == 0)
    whole.model.add(whole.visits(3, 4) == 1)
    solver, status = solved(whole)
    assert status == cp_model.OPTIMAL
    assert (3, 4) in whole.cells(solver)  # on the route itself, not on a detached cycle
    assert (0, 1) not in whole.cells(solver)
    result = whole.solve()
    assert solver.objective_value == len(whole.moves(solver)) == result.value == result.bound == result.objective == 12


def test_a_step_can_be_required():
    whole = build_model(OPEN_MAZE)
    whole.model.add(whole.step((1, 2), (0, 2)) == 1)
    assert whole.moves(solved(whole)[0]) in ("SEEN", "ESEN")
    assert sorted(whole.optimal_routes()) == ["ESEN", "SEEN"]


def test_a_maze_s_solutions_are_its_simple_paths_once_each():
    class Routes(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            routes.append(whole.moves(self))

    whole, routes, solver = build_model(IceMaze(["S...", "....", "...G"])), [], cp_model.CpSolver()
    whole.model.clear_objective()
    solver.parameters.enumerate_all_solutions = True
    solver.solve(whole.model, Routes())
    assert len(routes) == len(set(routes)) == len(list(nx.all_simple_paths(nx.grid_2d_graph(3, 4), (0, 0), (2, 3))))
    assert sorted(routes) == sorted(whole.optimal_routes())


def test_a_garden_s_routes_leave_by_every_side_and_may_follow_the_edge():
    routes = all_routes(build_model(RoseGarden(["RRR", "RPR", "RRR"])))
    assert {route[-1] for route in routes} == set("NESW")
    assert len(routes) == 4 * (1 + 2 * 7)  # a first step, then none or up to seven round the ring, either way


@pytest.mark.parametrize("puzzle", ["ice", "roses"])
def test_solve_agrees_with_a_plain_solver_under_random_constraints(puzzle):
    rng = Random(puzzle)
    for grid in random_grids(puzzle, 40, range(3, 7)):
        whole = build_model(grid)
        for _ in range(rng.randrange(4)):
            one, other = (whole.visits(rng.randrange(grid.height), rng.randrange(grid.width)) for _ in range(2))
            whole.model.add(rng.choice([one == 0, one == 1, one <= other, one + other <= 0, one + other >= 1]))
        maybe = whole.model.new_bool_var("maybe")
        whole.model.add(whole.visits(0, grid.width // 2) == 0).only_enforce_if(maybe)
        before, result, (solver, status) = str(whole.model.proto), whole.solve(), solved(whole)
        assert result.proved
        assert result.value == (solver.objective_value if status == cp_model.OPTIMAL else None), grid
        assert str(whole.model.proto) == before


@pytest.mark.parametrize("puzzle", ["ice", "roses"])
def test_the_optimal_routes_are_the_best_of_all_routes(puzzle):
    for grid in random_grids(puzzle, 12, range(2, 5)):
        best = [moves for moves in all_routes(build_model(grid)) if replay(grid, moves) == solve(grid).value]
        assert sorted(build_model(grid).optimal_routes()) == sorted(best), grid


def test_routes_come_once_each_however_many_solutions_they_have():
    whole = build_model(IceMaze(["S..", "..G"]))
    for number in range(30):
        whole.model.new_bool_var(f"free{number}")
    assert sorted(whole.optimal_routes()) == ["EES", "ESE", "SEE"]


def test_routes_come_lazily():
    routes = build_model(IceMaze(["S" + "." * 19, *["." * 20] * 18, "." * 19 + "G"])).optimal_routes()
    assert len(set(islice(routes, 100))) == 100  # of 35 thousand million


def test_a_garden_with_forbidden_cells_is_proved_and_drawn():
    garden = drawn("roses", "dense", 41)
    whole = build_model(garden)
    for along in set(range(10, 31)) - {13, 25}:  # a wall around the plinth, with gates
        for cell in ((10, along), (30, along), (along, 10), (along, 30)):
            whole.model.add(whole.visits(*cell) == 0)
    result = whole.solve()
    assert (result.status, replay(garden, result.moves)) == ("optimal", result.value)
    assert result.value >= solve(garden).value
    assert result._repr_svg_().startswith("<svg")


@pytest.mark.parametrize("scale", [1, 0.5])
def test_another_objective_is_obeyed(scale):
    whole = build_model(IceMaze(["S..", "...", "..G"]))
    whole.model.maximize(scale * whole.objective)
    result = whole.solve()
    assert (result.status, result.value, result.objective) == ("optimal", 8, 8 * scale)
    assert sorted(whole.optimal_routes()) == ["EESWWSEE", "SSENNESS"]


def test_a_route_that_is_best_for_two_walkers_is_not_called_the_answer():
    garden = drawn("roses", "slope", 9)
    whole, answer = build_model(garden), solve(garden).value
    worst = whole.model.new_int_var(0, 100, "worst_of_two")
    whole.model.add_max_equality(worst, whole.walkers[:2])
    whole.model.minimize(worst)
    whole.model.add(whole.objective > answer)  # some routes that are best for two are best for all four
    result = pickle.loads(pickle.dumps(whole.solve()))
    assert result.objective == max(roses_trampled(garden, result.moves, walker) for walker in (0, 1))
    assert result.bound <= result.objective < answer < result.value
    assert (result.status, result.answer) == ("optimal", "unknown")
    assert result.summary == f"the best objective is {result.objective}, on a route whose value is {result.value}"


def test_the_walkers_are_north_east_south_and_west():
    garden = drawn("roses", "slope", 7)
    whole = build_model(garden)
    whole.model.minimize(whole.walkers[1])
    solver, _ = solved(whole)
    roses = [roses_trampled(garden, whole.moves(solver), walker) for walker in range(4)]
    assert list(map(solver.value, whole.walkers)) == roses != roses[::-1]
    assert build_model(OPEN_MAZE).walkers == []


@pytest.mark.parametrize("scale", [1e-300, 1e-6, 0.1, -1e-6, 1e15, 1e300])
def test_float_weights_of_any_size_give_the_best_routes_and_all_their_ties(scale):
    maze, rng = IceMaze(["S...", "....", "....", "...G"]), Random(2)
    tolls = {(row, column): rng.randint(1, 3) for row in range(4) for column in range(4)}
    paths = nx.all_simple_paths(nx.grid_2d_graph(4, 4), (0, 0), (3, 3))
    totals = [sum(map(tolls.get, path)) for path in paths]
    best = min(totals) if scale > 0 else max(totals)
    whole = build_model(maze)
    whole.model.minimize(sum(scale * toll * whole.visits(*cell) for cell, toll in tolls.items()))
    result = whole.solve()
    assert (result.status, result.objective / scale) == ("optimal", pytest.approx(best))
    assert len(list(whole.optimal_routes())) == totals.count(best) > 1


def test_a_tiny_weight_breaks_the_ties_of_a_large_one():
    whole = build_model(IceMaze(["S..", "...", "..G"]))
    whole.model.minimize(1e3 * whole.objective - 1e-6 * whole.visits(2, 0))
    assert [whole.solve().moves] == list(whole.optimal_routes()) == ["SSEE"]


def test_the_objective_is_the_worst_walker_s_roses_and_no_more():
    whole = build_model(RoseGarden(["...", ".P.", "..."]))
    whole.model.add(whole.objective >= 1)
    assert whole.solve().status == "infeasible"
    whole = build_model(RoseGarden(["R....", ".....", "..P..", ".....", "....."]))
    whole.model.maximize(whole.objective)
    assert whole.solve().objective == solved(whole)[0].objective_value == 1


@pytest.mark.parametrize("member", ["model", "objective", "grid"])
def test_what_solve_relies_on_cannot_be_replaced(member):
    whole = build_model(OPEN_MAZE)
    with pytest.raises(AttributeError):
        setattr(whole, member, getattr(build_model(THIN_ICE), member))


def test_a_deep_copy_is_a_model_of_its_own():
    whole = build_model(THIN_ICE, capacity=lambda cells: cells)
    assert (whole.solve().value, whole.value(whole.blocks[0].steps)) == (4, 3)
    other = copy.deepcopy(whole)
    other.model.add_bool_or(other.visits(2, 2))
    assert (whole.solve().value, other.solve().value) == (4, 8)
    third = copy.deepcopy(whole)
    third.visits(0, 1).with_domain(cp_model.Domain(0, 0))
    assert (whole.solve().value, third.solve().value) == (4, 8)


def test_a_walker_whose_rows_are_struck_out_no_longer_counts():
    whole = build_model(RoseGarden(["RRRRR", "RRRRR", "..PRR", "RRRRR", "RRRRR"]))
    assert whole.solve().objective == 2
    for row in whole.model.proto.constraints:
        if row.name in ("walker_east", "walker_south", "walker_west", "worst_walker"):
            row.copy_from(type(row)())
    result = whole.solve()
    assert result.status == "optimal"
    assert result.objective == 0
    assert result.moves == "WWW"
    assert result.answer == "unknown"


def test_assumptions_and_an_objective_s_domain_are_obeyed():
    whole = build_model(OPEN_MAZE)
    whole.model.add_assumption(~whole.visits(0, 1))
    assert [whole.solve().moves] == list(whole.optimal_routes()) == ["SEEN"]
    whole.model.proto.objective.domain.extend([7, 100])
    assert whole.solve().value == solved(whole)[0].objective_value == 8


def test_visits_are_literals_even_where_no_route_has_a_choice():
    whole = build_model(IceMaze(["S.G#.", "...##"]))
    start, mountain, unreachable, aside = (whole.visits(*cell) for cell in [(0, 0), (0, 3), (0, 4), (1, 1)])
    whole.model.add_bool_or(~start, mountain, unreachable, aside)
    whole.model.add_implication(aside, ~whole.visits(0, 1))
    whole.model.add(whole.objective <= 4).only_enforce_if(start)
    assert whole.solve().moves == "SEEN"
    assert [whole.value(literal) for literal in (start, mountain, unreachable, aside, ~aside)] == [1, 0, 0, 1, 0]


def test_a_garden_s_exit_can_be_required():
    whole = build_model(RoseGarden(["RRR", "RP.", "R.R"]))
    whole.model.add(whole.exits[2, 0] == 1)
    assert whole.cells(whole.solve())[-1] == (2, 0)


def test_a_result_without_a_route_has_no_moves():
    whole = build_model(OPEN_MAZE)
    whole.model.add(whole.visits(0, 0) == 0)
    with pytest.raises(ValueError, match="no route"):
        whole.moves(whole.solve())


def test_a_good_route_comes_first_where_the_cheapest_walk_through_the_waypoints_doubles_back():
    *_, garden = generate("roses", "dense", 21, count=12, seed=2)
    whole, required = build_model(garden), [(10, 17), (19, 8), (20, 13), (18, 3)]
    whole.model.add_bool_and(whole.visits(*cell) for cell in required)
    with patch.object(ExtendedModel, "_widen_until_proved", side_effect=LimitReached("stopped")):
        result = whole.solve()
    assert result.status == "feasible"
    assert result.value <= result.bound + 5
    assert set(required) <= set(whole.cells(result))


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_required_cells_are_proved_in_a_garden_of_the_judge_s_size(count):
    whole, rng = build_model(drawn("roses", "dense", 21, seed=count)), Random(count)
    required = [(rng.randrange(21), rng.randrange(21)) for _ in range(count)]
    whole.model.add_bool_and(whole.visits(*cell) for cell in required)
    result = whole.solve()
    assert result.status == "optimal"
    assert set(required) <= set(whole.cells(result))


def test_the_best_routes_come_in_order_as_each_is_forbidden():
    whole, values = build_model(RoseGarden(["R.R", "RPR", "RRR"])), []
    while (result := whole.solve()).moves:
        values.append(result.value)
        whole.model.add_bool_or(~step for step in whole.steps_along(result))
    assert values == sorted(replay(whole.grid, moves) for moves in all_routes(build_model(whole.grid)))


def test_a_hint_is_followed_by_a_solver_of_one_s_own():
    whole, solver = build_model(OPEN_MAZE), cp_model.CpSolver()
    for step in whole.steps_along("SSEENN"):
        whole.model.add_hint(step, True)
    solver.parameters.fix_variables_to_their_hinted_value = True
    solver.solve(whole.model)
    assert (whole.moves(solver), whole.solve().moves) == ("SSEENN", "EE")


def test_a_limit_leaves_another_objective_unproved(monkeypatch):
    whole = build_model(drawn("roses", "dense", 21))
    whole.model.maximize(sum(whole.walkers) - 4 * whole.objective + whole.visits(3, 3))
    monkeypatch.setattr(calls, "_SECONDS_BETWEEN_POLLS", 0)
    result = whole.solve(time_limit=1e-6)
    assert not result.proved
    assert result.bound == 0
    assert result.limit == "reached the time limit of 1e-06 s"


def test_another_melt_rule_is_solved_replayed_drawn_and_pickled():
    assert build_model(THIN_ICE).solve().moves == "SSEEEENN"
    whole = build_model(THIN_ICE, capacity=lambda cells: cells)
    result = pickle.loads(pickle.dumps(whole.solve()))
    assert result.moves == whole.moves(solved(whole)[0]) == "EEEE"
    assert "3/3" in result._repr_svg_()
    assert build_model(IceMaze(["SXG"]), capacity=lambda cells: 10**30).solve().value == 2
    assert build_model(IceMaze(["SXXG", ".XX#"]), capacity=lambda cells: 1).solve().status == "infeasible"


def test_the_blocks_are_there_to_constrain():
    whole = build_model(IceMaze(["SXX.X", ".XX.G", "....."]))
    assert [(block.cells, block.capacity) for block in whole.blocks] == [
        ([(0, 1), (0, 2), (1, 1), (1, 2)], 2),
        ([(0, 4)], 0),
    ]
    whole.model.add(whole.blocks[0].steps == 0)
    assert whole.solve().value == 7


def test_a_row_that_the_modeller_has_loosened_is_not_blamed_on_the_product():
    whole = build_model(THIN_ICE)
    (melt,) = (row for row in whole.model.proto.constraints if row.name == "melt_r0c1")
    melt.linear.domain.clear()
    melt.linear.domain.extend([0, 3])
    for call in (whole.solve, lambda: whole.moves(solved(whole)[0])):
        with pytest.raises(ValueError, match=r"breaks a block of ice.*capacity="):
            call()


def test_misuse_gets_a_clear_error():
    whole = build_model(OPEN_MAZE)
    with pytest.raises(ValueError, match="off the grid"):
        whole.visits(4, 0)
    with pytest.raises(ValueError, match="no route can step"):
        whole.step((0, 0), (2, 2))
    with pytest.raises(ValueError, match="time_limit must be above zero"):
        whole.solve(time_limit=0)
    with pytest.raises(TypeError, match=r"capacity\(3\) must be a whole number"):
        build_model(THIN_ICE, capacity=lambda cells: cells / 2)
    with pytest.raises(ValueError, match="must not be negative"):
        build_model(THIN_ICE, capacity=lambda cells: -1)
    with pytest.raises(ValueError, match="a garden has no ice"):
        build_model(RoseGarden(["P"]), capacity=abs)
    with pytest.raises(ValueError, match="has found no solution"):
        whole.value(whole.objective)
    whole.solve()
    with pytest.raises(ValueError, match="has gained variables"):
        whole.value(whole.model.new_bool_var("later"))
    whole.model.add(whole.visits(0, 0) == 0)
    with pytest.raises(ValueError, match="found no route"):
        whole.moves(solved(whole)[0])
    assert (whole.solve().status, list(whole.optimal_routes())) == ("infeasible", [])
    whole.model.minimize(float("inf") * whole.objective)
    with pytest.raises(ValueError, match="must be finite"):
        whole.solve()
    whole.model.clear_objective()
    whole.model.new_int_var(1, 0, "empty")
    with pytest.raises(ValueError, match="CP-SAT refuses the model"):
        whole.solve()


def test_waypoints_that_would_make_too_many_layers_are_still_obeyed(monkeypatch):
    def with_corners():
        whole = build_model(OPEN_MAZE)
        for corner in (3, 0), (3, 4), (0, 4):
            whole.model.add(whole.visits(*corner) == 1)
        return whole.solve().value

    assert with_corners() == 12
    monkeypatch.setattr(waypoints, "_MOST_ARCS", 150)
    assert with_corners() == 12


@pytest.mark.parametrize("stage", ["minimise", "enumerate_solutions"])
def test_optimal_routes_never_ends_early_in_silence(stage, monkeypatch):
    monkeypatch.setattr(cpsat, stage, lambda *_, **__: calls.Outcome(stopped_by=LimitReached("was stopped")))
    with pytest.raises(RuntimeError, match="was stopped"):
        list(build_model(THIN_ICE).optimal_routes())
