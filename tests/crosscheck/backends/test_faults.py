"""A sample of `make faults`, interpreted."""

import json
import shlex

import pytest

import checkout
from faults.planting import FAULTS, plant, span_of
from support import call, run, with_preamble
from treadlight import read, solve

NUMBERS = {fault.name: number for number, fault in enumerate(FAULTS)}
SAMPLE = [
    pytest.param("dominance ignores the counts", marks=pytest.mark.slow),
    pytest.param("a block bears a step too few", marks=pytest.mark.soak),
    pytest.param("a trial proves one rose too many", marks=pytest.mark.soak),
    pytest.param("the replay and the search round capacities up", marks=pytest.mark.soak),
]


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faulty")
    plant(checkout.assemble(folder, compiled=False))
    return lambda number, *options: run(*with_preamble(""), *options, cwd=folder, env={"PLANTED_FAULT": str(number)})


def test_every_fault_s_passage_is_still_in_the_source():
    assert len(FAULTS) >= 100
    for fault in FAULTS:
        start, end = span_of(fault, (checkout.ROOT / fault.file).read_text("utf-8"))
        assert start < end


@pytest.mark.slow
def test_with_no_fault_switched_on_the_copy_is_clean(faulty):
    assert faulty(-1, "--examples", 2, "--max-size", 5, "--seed", 1).returncode == 0


@pytest.mark.parametrize("name", SAMPLE)
def test_a_fault_is_found_shrunk_saved_and_repeated(name, faulty, tmp_path):
    number = NUMBERS[name]
    options = "--puzzle", FAULTS[number].puzzle, "--max-size", 9, "--examples", 500, "--seed", 1, "--out", tmp_path
    done = faulty(number, *options, "--json")
    found = json.loads(done.stdout)["disagreement"]
    assert found["fully_shrunk"]
    assert done.returncode == 1
    [saved] = tmp_path.glob("*.in")
    [grid] = read(saved)
    assert saved.with_suffix(".out").read_text() == solve(grid).answer + "\n"
    repeat = shlex.split(found["saved"]["repeat"])
    again = faulty(number, *repeat[1:], "--out", tmp_path)
    assert again.stdout.startswith("Disagreement")
    assert again.returncode == 1
    assert call(*repeat).returncode == 0
