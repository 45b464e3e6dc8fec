from support import drawn
from treadlight import IceMaze, solve
from treadlight.crosscheck.clock import Clock
from treadlight.crosscheck.grids.edits import cropped
from treadlight.crosscheck.grids.shrinking import shrink, shrink_list


def test_a_maze_loses_every_needless_row_column_and_cell():
    maze = shrink(drawn("ice", "floes", 12), lambda maze: "X" in str(maze), Clock().end())
    assert sorted(str(maze).replace("\n", "")) == [".", "G", "S", "X"]


def test_a_garden_loses_every_needless_ring_and_rose():
    garden = shrink(drawn("roses", "dense", 21), lambda garden: solve(garden).value > 0, Clock().end())
    assert (garden.width, str(garden).count("R")) == (3, 1)


def test_a_grid_with_more_lines_than_flags_shrinks_as_far():
    assert shrink(drawn("ice", "scatter", 301), lambda maze: maze.width >= 7, Clock().end()).width == 7


def test_two_parts_that_fail_only_together_are_both_kept():
    assert shrink_list(tuple(range(1000)), {17, 803}.issubset, Clock().end()) == (17, 803)


def test_ends_that_are_cropped_away_move_to_different_cells():
    assert cropped(IceMaze(["SG..", "..X.", "...#"]), [1, 2], [2, 3]) == IceMaze(["S.", ".G"])
