from support import drawn
from treadlight import IceMaze, RoseGarden, solve
from treadlight.crosscheck.grids.shrink import shrink


def shrunk(grids, is_wrong):
    accepted = [tuple(grids)]

    def fails(candidate):
        if is_wrong(candidate):
            accepted.append(candidate)
        return accepted[-1] is candidate

    shrink(grids, lambda candidates: next(filter(fails, candidates), None))
    return list(accepted[-1])


def test_a_maze_loses_every_needless_row_column_and_cell():
    [maze] = shrunk([drawn("ice", "floes", 12)], lambda grids: "X" in str(grids[0]))
    assert sorted(str(maze).replace("\n", "").replace(".", "")) == ["G", "S", "X"]
    assert maze.width * maze.height <= 4


def test_a_garden_loses_every_needless_ring_and_rose():
    [garden] = shrunk([drawn("roses", "dense", 21)], lambda grids: solve(grids[0]).value > 0)
    assert (garden.width, str(garden).count("R")) == (3, 1)


def test_two_grids_that_fail_only_together_are_both_kept():
    grids = [RoseGarden(["P"]), IceMaze(["SG"]), IceMaze(["GS"]), RoseGarden(["P"])] * 5
    assert shrunk(grids, lambda case: grids[1] in case and grids[2] in case) in (grids[1:3], grids[2:0:-1])
