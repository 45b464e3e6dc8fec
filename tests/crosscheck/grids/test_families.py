from random import Random

import pytest

from support import call, run
from treadlight import parse, solve
from treadlight.api import has_route
from treadlight.crosscheck.grids.families import FAMILIES, fitting_size, generate


@pytest.mark.parametrize(("puzzle", "name"), [(puzzle, name) for puzzle in FAMILIES for name in FAMILIES[puzzle]])
def test_a_family_keeps_its_word_at_every_size(puzzle, name):
    for size in {fitting_size(puzzle, size) for size in (*range(1, 14), 31)}:
        for seed in range(4):
            grid = generate(puzzle, name, Random(seed), size, has_route)
            assert grid == generate(puzzle, name, Random(seed), size, has_route)
            assert grid.width == size >= grid.height
            assert solve(grid).status == ("optimal" if FAMILIES[puzzle][name].solvable else "infeasible"), grid


def test_the_list_describes_every_family():
    lines = call("treadlight", "generate", "roses", "--family", "list").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["mixed", *FAMILIES["roses"]]


def test_the_same_seed_prints_the_same_grids():
    first, again, other = (run("treadlight", "generate", "ice", "--count", 5, "--seed", seed) for seed in (1, 1, 2))
    assert first.stdout == again.stdout != other.stdout
    assert len(parse(first.stdout)) == 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("roses --size 4", "odd"),
        ("ice --size 1", "at least 2"),
        ("ice --size 9999", "4001"),
        ("ice --family x", "floes"),
    ],
)
def test_generate_refuses_what_it_cannot_draw(arguments, cause):
    done = run("treadlight", "generate", *arguments.split())
    assert done.stdout == ""
    assert done.returncode == 2
    assert cause in done.stderr
