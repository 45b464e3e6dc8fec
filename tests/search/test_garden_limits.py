"""The garden search's limits hold in fact, and what it reports at a limit is true."""

import json
import sys
from functools import partial
from itertools import pairwise

import pytest

from support import drawn, run
from treadlight import RoseGarden, solve
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.puzzles.judge import input_text
from treadlight.puzzles.solver import Solver
from treadlight.search.backend import TUNED, search

# Linux resets a process's peak on request, so reading the garden is left out of it.
PEAK_WHILE_SOLVING = """
import json, re, sys, treadlight
def megabytes(field):
    return int(re.search(field + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024 / 1e6
garden = next(treadlight.read(sys.argv[1]))
with open("/proc/self/clear_refs", "w") as file:
    file.write("5")
before = megabytes("VmRSS")
result = treadlight.solve(garden, memory_limit=float(sys.argv[2]))
print(json.dumps([megabytes("VmHWM") - before, result.limit]))
"""


def stop_after(polls, attempt):
    if not next(polls, None):
        raise attempt.out_of_time()


@pytest.mark.parametrize("tuning", TUNED["roses"])
@pytest.mark.parametrize(("family", "side", "seed"), [("forks", 21, 3), ("hedges", 31, 1), ("slope", 21, 2)])
def test_the_answer_lies_between_the_bound_and_the_route_wherever_the_search_stops(tuning, family, side, seed):
    garden = drawn("roses", family, side, seed)
    answer = solve(garden).value
    solver = Solver("search", TUNED["roses"][tuning])
    seen = set()
    for power in range(100):
        watcher = partial(stop_after, iter(range(1, int(1.2**power))))
        result = solver.solve(garden, Limits(watcher=watcher, work_between_polls=10))
        assert result.bound <= answer <= (result.value or answer)
        seen.add((result.bound, result.value))
        if result.limit is None:
            break
    assert result.value == answer
    assert len(seen) > 2


@pytest.mark.parametrize("family", ["forks", "hedges"])
def test_the_answer_lies_between_them_wherever_memory_runs_out(family):
    garden = drawn("roses", family, 61, seed=5)
    answer = solve(garden).value
    results = [solve(garden, memory_limit=0.05 * 1.15**power) for power in range(40)]
    assert {"unknown", "feasible", "optimal"} == {result.status for result in results}
    assert all(result.bound <= answer <= (result.value or answer) for result in results)


@pytest.mark.parametrize("family", ["forks", "hedges"])
def test_little_work_passes_between_polls(family):
    work_at_polls = [0]
    attempt = Attempt(Limits(watcher=lambda attempt: work_at_polls.append(attempt.work), work_between_polls=1000))
    search(drawn("roses", family, 101, seed=5), attempt)
    assert len(work_at_polls) > 10
    assert max(later - earlier for earlier, later in pairwise(work_at_polls)) < 1000 + 101 * 101
    assert attempt.labels > 0


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize(
    ("family", "seed", "limit"),
    [("forks", 1, 40), pytest.param("forks", 1, 100, marks=pytest.mark.soak), ("hedges", "3", 100)],
)
def test_resident_memory_stays_within_the_limit(family, seed, limit, tmp_path):
    file = tmp_path / "garden.in"
    file.write_text(input_text([drawn("roses", family, 1001, seed)]))
    peak, cause = json.loads(run(sys.executable, "-c", PEAK_WHILE_SOLVING, file, limit).stdout)
    assert "memory limit" in cause
    assert limit / 2 < peak < limit


@pytest.mark.slow
def test_the_largest_answer_at_the_largest_side_is_right():
    """One walker has a bare lane, so the bound starts low and labels must hold the largest budget."""
    lane = "R" * 2000 + "." + "R" * 2000
    result = solve(RoseGarden([lane] * 2000 + [lane.replace(".", "P")] + ["R" * 4001] * 2000))
    assert (result.status, result.value) == ("optimal", 2000)
