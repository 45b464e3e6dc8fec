"""The memory limit holds for the memory that the system sees, not just for the search's own count."""

import sys

import pytest

from support import BIN, drawn, run
from treadlight import IceMaze
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.judge import input_text
from treadlight.search.ints import IntList

# A child's peak starts from its parent's size, so a small parent stands between it and pytest.
MEASURE = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
"""


def measured(grid, limit, tmp_path, *options):
    """The exit status, and the peak in MB beyond that of the same command on a tiny maze."""
    peaks = []
    for name, content in ("tiny.in", IceMaze(["S" + "." * 70 + "G"])), ("large.in", grid):
        (tmp_path / name).write_text(input_text([content]))
        command = BIN / "treadlight", "solve", name, "--memory-limit", limit, *options
        status, peak = run(sys.executable, "-c", MEASURE, *command, cwd=tmp_path).stdout.split()
        peaks.append(float(peak))
    return int(status), peaks[1] - peaks[0]


def winding_rows(side):
    """One road through every second row, from the top left to the bottom left."""
    bends = ["#" * (side - 1) + ".", "." + "#" * (side - 1)]
    return [row for turn in range(side // 4 * 2) for row in ("." * side, bends[turn % 2])]


def false_shortcut(side):
    """The goal seems to lie down one long block, which breaks, so the bound climbs through every length."""
    rows = winding_rows(side)
    return IceMaze(["S." + rows[0], *("X#" + row for row in rows[1:-1]), "G." + rows[-1]])


def many_crossings(side):
    """The road crosses a domino at every fourth step. A second wall keeps them from the next turn."""
    rows = [list(row) for index, row in enumerate(winding_rows(side)) for _ in range(1 + index % 2)]
    for road in range(0, len(rows), 3):
        for column in range(2, side - 2, 4):
            rows[road][column] = rows[road + 1][column] = "X"
    rows[0][0], rows[-1][0] = "S", "G"
    return IceMaze(map("".join, rows))


@pytest.mark.parametrize("limit", [15, 20, 25])
def test_a_bound_that_climbs_through_every_length_stays_within_the_limit(limit, tmp_path):
    _, peak = measured(false_shortcut(601), limit, tmp_path)
    assert 5 < peak <= limit


@pytest.mark.parametrize("limit", [10, 25, 35, 60])
def test_the_decomposition_stays_within_the_limit(limit, tmp_path):
    _, peak = measured(drawn("ice", "folds", 201), limit, tmp_path)
    assert 1 < peak <= limit


@pytest.mark.parametrize("options", [["--show"], ["--svg", "route.svg"], ["--json"]], ids=lambda options: options[0])
def test_a_long_route_is_drawn_within_the_limit_that_it_was_found_in(options, tmp_path):
    status, peak = measured(many_crossings(601), 24, tmp_path, *options)
    assert status == 0
    assert peak <= 24


@pytest.mark.slow
def test_a_large_list_gives_back_the_block_that_it_has_outgrown():
    attempt = Attempt(Limits())
    before = attempt.room()
    (numbers := IntList(attempt)).fill(5_000_000, 0)
    assert 8 * len(numbers.items) <= before - attempt.room() < 8 * len(numbers.items) + 40_000_000
