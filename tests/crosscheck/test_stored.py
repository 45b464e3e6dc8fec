"""What users stored with an earlier version still opens."""

import hashlib
import json
import pickle
from random import Random

import pytest

from support import ROOT
from treadlight import IceMaze, RoseGarden
from treadlight.api import has_route
from treadlight.crosscheck.grids.families import generate

STORED = ROOT / "tests" / "stored"
DIGESTS = json.loads((STORED / "families.json").read_text())


@pytest.mark.parametrize("family", DIGESTS)
def test_a_named_family_draws_what_it_always_did(family):
    rng = Random("1")
    grids = [generate(*family.split(), rng, size, has_route) for size in (3, 5, 11, 21, 41) for _ in range(4)]
    assert hashlib.sha256("\n\n".join(map(str, grids)).encode()).hexdigest()[:16] == DIGESTS[family]


def test_pickled_grids_and_results_load():
    maze, garden, *results = pickle.loads((STORED / "version-1.pickle").read_bytes())
    assert (maze, garden) == (IceMaze(["SXXG", ".XX."]), RoseGarden(["...", ".PR", "..."]))
    assert [(result.backend, result.status, result.value, result.moves) for result in results] == [
        ("search", "optimal", 3, "EEE"),
        ("cpsat", "optimal", 1, "NN"),
        ("search", "infeasible", None, None),
    ]


def test_results_pickled_by_version_2_load():
    maze, garden, *results = pickle.loads((STORED / "version-2.pickle").read_bytes())
    assert [(result.grid, result.summary, result.objective, result.melt_rule) for result in results] == [
        (maze, "the answer is 8", None, None),
        (garden, "the answer is 1", None, None),
        (maze, "the answer is 4", None, {3: 3}),
    ]
    assert results[1].stats["solver_calls"] == 1


def test_results_pickled_by_version_3_load():
    maze, garden, searched, modelled, stopped = pickle.loads((STORED / "version-3.pickle").read_bytes())
    assert (maze, garden) == (IceMaze(["SXXXG", ".###.", "....."]), RoseGarden(["RRR", "RP.", "R.R"]))
    assert searched.summary == "the answer is 1"
    assert searched.stats.keys() == {"labels"}
    assert modelled.summary == "the best objective is 2.0, on a route whose value is 4"
    assert modelled.melt_rule == {3: 3}
    assert "3/3" in modelled._repr_svg_()
    assert stopped.limit == "reached the time limit of 1e-09 s"
