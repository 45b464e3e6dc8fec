from functools import partial
from itertools import islice
from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest

from support import drawn, random_grids
from treadlight import IceMaze, RoseGarden, generate, solve
from treadlight.models import counting
from treadlight.models.backend import TUNED, cpsat
from treadlight.models.chains import chains_of
from treadlight.models.counting import split
from treadlight.models.ice.blocks import Ice
from treadlight.models.ice.crossings import crossing_network, step_network
from treadlight.models.ice.splitting import neighbourhoods
from treadlight.models.network import Network
from treadlight.models.plain import ice_blocks, marked, step_graph
from treadlight.models.reduced import Modeller
from treadlight.models.tuning import Tuning
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.errors import LimitReached
from treadlight.puzzles.solver import Solver

TUNINGS = [(puzzle, name) for puzzle in TUNED for name in TUNED[puzzle]]


def tuned(puzzle, name):
    return Solver(name, TUNED[puzzle][name])


def maze_of(is_ice, side):
    """From corner to corner."""
    cells = "".join(".X"[is_ice(row, column)] for row in range(side) for column in range(side))
    cells = f"S{cells[1:-1]}G"
    return IceMaze([cells[start : start + side] for start in range(0, len(cells), side)])


def garden_of(is_rose, side):
    rows = [[".R"[is_rose(row, column)] for column in range(side)] for row in range(side)]
    rows[side // 2][side // 2] = "P"
    return RoseGarden(["".join(row) for row in rows])


def models_solved(grid, backend="cpsat"):
    with patch.object(Modeller, "solve", autospec=True, side_effect=Modeller.solve) as calls:
        assert solve(grid, backend).answer == solve(grid).answer
    return [call.args[1] for call in calls.call_args_list]


def routes_in(network):
    graph = nx.DiGraph(zip(network.tails.tolist(), network.heads.tolist(), strict=True))
    return nx.all_simple_paths(graph, network.source, network.sink)


@pytest.mark.parametrize("backend", ["cpsat", "highs", "scip"])
def test_the_solver_gets_every_shortest_route_and_the_melt_row(backend):
    maze = IceMaze(["SXX.", ".XX.", "...G"])
    (model,) = models_solved(maze, backend)
    assert len(list(routes_in(model.network))) == 10
    inequalities = [list(row.linear.domain) for row in model.proto.constraints if len(set(row.linear.domain)) > 1]
    assert [highest for _, highest in inequalities] == [2]


def test_at_the_judge_s_size_the_first_model_holds_every_route_within_its_limit():
    for maze in generate("ice", "scatter", 12, count=10, seed=1):
        graph = step_graph(maze.rows)
        graph.remove_nodes_from(marked(maze.rows, "#"))
        graph.remove_nodes_from(block[0] for block in ice_blocks(maze.rows) if len(block) == 1)
        shortest = list(nx.all_shortest_paths(graph, *marked(maze.rows, "S"), *marked(maze.rows, "G")))
        assert len(list(routes_in(models_solved(maze)[0].network))) == len(shortest), maze


def test_a_small_maze_with_one_shortest_route_still_leaves_the_solver_a_choice():
    [model] = models_solved(IceMaze(["S..G", "...."]))
    assert len(list(routes_in(model.network))) > 1


@pytest.mark.parametrize("family", ["floes", "scatter", "lanes"])
def test_no_model_of_a_large_maze_is_one_ready_made_path(family):
    for model in models_solved(drawn("ice", family, 101)):
        assert len(list(islice(routes_in(model.network), 2))) == 2


@pytest.mark.parametrize(
    "is_ice",
    [lambda row, column: (row + column) % 5 < 3, lambda row, column: max(abs(row - 45), abs(column - 45)) % 2],
    ids=["diagonals", "rings"],
)
def test_long_thin_blocks_fit_in_a_little_memory(is_ice):
    maze = maze_of(is_ice, 90)
    assert solve(maze, "cpsat", memory_limit=200).answer == solve(maze).answer


def test_a_block_with_plain_ground_along_its_side_gets_few_slides():
    def arcs(length):
        ice = Ice(IceMaze(["S" + "." * (length + 1), "." + "X" * length + ".", "." * (length + 1) + "G"]))
        return len(crossing_network(step_network(ice), ice, 10**9, Attempt(Limits())))

    assert arcs(200) < 2.1 * arcs(100)


def test_the_arcs_between_two_junctions_are_one_chain():
    arcs = [(1, 2), (1, 4), (2, 3), (3, 5), (4, 5), (5, 6)]
    chains = chains_of(Network(*np.array(arcs).T, source=1, sink=6))
    ends = [(chains.tails[chain], chains.heads[chain]) for chain in chains.of_arc]
    assert ends == [(1, 5), (1, 5), (1, 5), (1, 5), (1, 5), (5, 6)]
    assert len(chains.tails) == 3


def is_in_carpet(row, column):
    return all(row // 3**level % 3 != 1 or column // 3**level % 3 != 1 for level in range(4))


@pytest.mark.parametrize(
    ("is_rose", "side"),
    [(is_in_carpet, 57), (lambda row, column: row % 4 > 0 and (column + row // 4 % 2 * 4) % 8 > 0, 67)],
    ids=["carpet", "bricks"],
)
def test_a_patterned_garden_is_proved_without_the_whole_portfolio(is_rose, side, capsys):
    garden = garden_of(is_rose, side)
    assert solve(garden, "cpsat", log=True).answer == solve(garden).answer
    assert "num_workers: 2" not in capsys.readouterr().err


def test_the_limits_are_polled_while_broken_blocks_are_boxed():
    polls, maze = [], drawn("ice", "folds", 101)

    def boxes(*arguments):
        before = len(polls)
        watched = neighbourhoods(*arguments)
        raise LimitReached(f"{len(polls) - before} polls for {len(np.unique(watched)) - 1} blocks")

    with patch("treadlight.models.ice.solve.neighbourhoods", boxes):
        result = Solver("cpsat", cpsat).solve(maze, Limits(watcher=polls.append, work_between_polls=0))
    polled, blocks = map(int, result.limit.split()[::3])
    assert polled >= blocks > 10


@pytest.mark.parametrize("puzzle", ["ice", "roses"])
def test_the_reduced_and_the_plain_formulation_agree(puzzle):
    for grid in random_grids(puzzle, 50, range(2, 9)):
        plain = solve(grid, "cpsat-plain", workers=1)
        assert plain.proved
        for reduced in (solve(grid, "cpsat"), *(tuned(puzzle, name).solve(grid, Limits()) for name in TUNED[puzzle])):
            assert (reduced.status, reduced.value) == (plain.status, plain.value), grid


@pytest.mark.parametrize("count", [30, pytest.param(3000, marks=pytest.mark.soak)])
@pytest.mark.parametrize(("puzzle", "name"), TUNINGS)
def test_every_tuning_agrees_with_the_search_at_the_judge_s_size(puzzle, name, count):
    for grid in random_grids(puzzle, count, range(11, 20)):
        assert tuned(puzzle, name).solve(grid, Limits()).answer == solve(grid).answer, grid


@pytest.mark.parametrize("backend", ["cpsat", "highs", "scip"])
@pytest.mark.parametrize(
    ("puzzle", "family"), [("ice", "corridors"), ("ice", "lanes"), ("roses", "hedges"), ("roses", "lopsided")]
)
def test_side_61_is_proved(puzzle, family, backend):
    grid = drawn(puzzle, family, 61)
    assert solve(grid, backend).answer == solve(grid).answer


def test_stripes_are_proved_one_exit_at_a_time_without_the_whole_portfolio(capsys):
    rows = [("R" if row % 7 else ".") * 81 for row in range(81)]
    rows[40] = rows[40][:40] + "P" + rows[40][41:]
    assert solve(RoseGarden(rows), "cpsat", log=True).answer == "At most 37 rose(s) trampled."
    assert "num_workers: 2" not in capsys.readouterr().err


def test_a_route_that_is_found_by_one_exit_is_optimal():
    by_exit = Solver(
        "by exit", partial(cpsat, tuning=Tuning(small_model=0, large_model=0, most_split_garden=0, patience=0))
    )
    for garden in (drawn("roses", "beds", 13, seed) for seed in (0, 2, 10)):
        assert by_exit.solve(garden, Limits()).answer == solve(garden).answer, garden


def test_a_split_leaves_no_route_that_overloads_its_walker():
    """Some of its nodes lie only on such routes, and shaving lets them through."""
    rows = """
        .......R..R..
        ...R.........
        .R.R....R.R..
        R...R...RRR..
        ..R..R...R.R.
        .R....RRR.R..
        R.RR..PR.RRRR
        R...R.R.RR.RR
        R..R.R.R.RRRR
        .RR..RR.R.RRR
        RRRRR.RRRRR.R
        .R....RRRRRRR
        ..RRRR.RRRRRR
    """
    assert tuned("roses", "every-reduction").solve(RoseGarden(rows.split()), Limits()).value == 5


def test_a_tiling_is_split_in_all_its_tiles_at_once():
    rows = [(row * 23)[:69] for row in ["..X", ".XX", "X#.", "X.."] * 18][:69]
    maze = IceMaze(["S" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "G"])
    with patch("treadlight.models.ice.solve.split", wraps=split) as rounds:
        assert solve(maze, "cpsat").answer == solve(maze).answer
    assert 0 < rounds.call_count < 40  # there are nearly 400 tiles


@pytest.mark.parametrize(("puzzle", "name"), TUNINGS)
def test_bounds_hold_wherever_a_limit_cuts_in(puzzle, name):
    for grid in random_grids(puzzle, 5, range(11, 16)):
        answer = solve(grid).value
        for polls in range(0, 60, 3):
            remaining = iter(range(polls))

            def stop(_, remaining=remaining):
                if next(remaining, None) is None:
                    raise LimitReached("stopped")

            result = tuned(puzzle, name).solve(grid, Limits(watcher=stop))
            if result.proved:
                assert result.value == answer
                break
            assert result.value is None if answer is None else result.bound <= answer <= (result.value or answer)


def test_a_grid_too_large_to_model_names_the_limit_and_the_other_backend():
    result = solve(IceMaze(["S" + "." * 999, *["." * 1000] * 998, "." * 999 + "G"]), "cpsat", memory_limit=200)
    assert result.status == "unknown"
    assert "200 MB" in result.limit
    assert "search" in result.limit


def counted_steps():
    """An open maze's network, and a count of every step up to 11."""
    network = step_network(Ice(maze_of(lambda row, column: False, 5)))
    copies, stays_inside = np.full(len(network.nodes), 12), network.heads != network.sink
    copies[network.sink_rank] = 1
    return network, counting.Count(copies, stays_inside.astype(np.intp), stays_inside)


def test_a_split_that_is_made_in_pieces_is_the_same(monkeypatch):
    def arcs():
        network = split(*counted_steps(), 10**6, Attempt(Limits()))
        return sorted(zip(network.tails.tolist(), network.heads.tolist(), strict=True))

    whole = arcs()
    monkeypatch.setattr(counting, "_ARCS_AT_A_TIME", 10)
    assert arcs() == whole != []


def test_a_split_whose_copies_would_not_fit_in_memory_is_not_made():
    assert split(*counted_steps(), 10**6, Attempt(Limits(megabytes=0.001))) is None
