"""Mazes that defeat one of the two methods, or each in a different part. Work is counted, never timed."""

from functools import partial
from pathlib import Path

import pytest

from support import drawn
from treadlight import IceMaze, read
from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.errors import LimitReached
from treadlight.puzzles.solver import Solver
from treadlight.search.backend import TUNED, search
from treadlight.search.ice.solve import solve_maze
from treadlight.search.ice.tuning import Tuning

SHAPES = Path(__file__).parent / "shapes"
HAIRPIN = ["#...#", "..X..", "##X##", "..X..", "#...#"]


def solved(maze, work_per_cell=2000, backend=search):
    def watch(attempt):
        if attempt.work > work_per_cell * len(maze.cells):
            raise LimitReached("too much work")

    result = Solver("search", backend).solve(maze, Limits(watcher=watch, work_between_polls=1000))
    assert result.proved, result.summary
    return result.value


def there_and_back(motif, repeats):
    """The motif's two roads lie on either side of its middle row."""
    middle = len(motif) // 2
    ends = {middle - 1: "S.", middle: "#.", middle + 1: "G."}
    return IceMaze(ends.get(y, "##")[0] + row * repeats + ends.get(y, "##")[1] for y, row in enumerate(motif))


@pytest.mark.parametrize("way", [0, 1, 6])
@pytest.mark.parametrize("path", sorted(SHAPES.glob("*.in")), ids=lambda path: path.stem)
def test_small_hard_shapes_are_settled(path, way):
    assert (solved(next(read(path)).oriented(way)) or -1) == int(path.with_suffix(".out").read_text())


@pytest.mark.parametrize("hairpins", [1, 30, 300])
def test_the_work_on_hairpins_grows_no_faster_than_the_road(hairpins):
    assert solved(there_and_back(HAIRPIN, hairpins), work_per_cell=700) == 12 * hairpins + 4


def test_a_block_that_bears_a_crossing_and_a_half_gives_one_shortcut():
    """Prices on the blocks could not prove this: a blend of routes takes one and a half shortcuts at each."""
    motif = ["#....#", "..XX..", "##X###", "##X###", "..XX..", "#....#"]
    ends = ["##", "S.", "#.", "#.", "G.", "##"]
    maze = IceMaze(left + row * 40 + right for row, (left, right) in zip(motif, ends, strict=True))
    assert solved(maze) == 14 * 40 + 5


def test_open_rooms_between_the_hairpins_wear_away_to_lines():
    rooms = ["####" + "." * 12] * 10
    motif = [*rooms, *(row[1:] + ("#" if row == "##X##" else ".") * 12 for row in HAIRPIN), *rooms]
    assert solved(there_and_back(motif, 25)) == (2 * 16 + 2) * 25 + 4


def test_a_road_that_folds_through_the_whole_maze_comes_apart_at_its_forced_edges():
    maze = drawn("ice", "folds", 90)
    assert solved(maze) == solved(maze.oriented(5))


def test_a_narrow_part_is_reduced_so_that_labels_can_cross_a_wide_one():
    field = drawn("ice", "floes", 62, seed=1)
    road = [row.replace("G", ".") for row in there_and_back(HAIRPIN, 12).rows]
    rows = [*road[:4], "." + road[4][1:], "." + "#" * 61, *(row.replace("S", ".") for row in field.rows)]
    assert solved(IceMaze(rows)) == 12 * 12 + 4 + 3 + solved(field)


@pytest.mark.parametrize(
    ("tile", "answer"), [("..X .XX X#. X..", 152), (".X. X.X XX#", 122), ("XX. ..X X#X", 122), ("..X XX. #XX #XX", 122)]
)
def test_a_repeated_tile_does_not_cost_a_search_for_every_block(tile, answer):
    rows = [(row * 61)[:61] for row in (tile.split() * 61)[:61]]
    maze = IceMaze(["S" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "G"])
    assert solved(maze, work_per_cell=60) == answer


@pytest.mark.parametrize("backend", [search, *TUNED["ice"].values()])
def test_the_manual_s_example(backend):
    assert solved(IceMaze(["#...#", "S.X..", "##X#.", "G.X..", "#...#"]), backend=backend) == 12


def test_the_label_search_goes_on_alone_where_the_tables_would_not_fit():
    maze = drawn("ice", "weave", 101, seed=2)
    solver = Solver("search", partial(solve_maze, tuning=Tuning(dives=False, head_start=0)))
    result = solver.solve(maze, Limits(megabytes=4))
    assert (result.status, result.value) == ("optimal", solved(maze))
