"""The shapes that defeat a plain label search, or plain branching, take little work."""

import numpy as np
import pytest

from support import drawn
from treadlight import RoseGarden
from treadlight.puzzles.attempt import Attempt, Limits
from treadlight.search.backend import search

MOST_WORK = 60_000_000  # about a second's


def stop_if_long(attempt):
    assert attempt.work < MOST_WORK


@pytest.mark.parametrize(
    ("family", "side", "seeds"), [("forks", 101, range(8)), ("lopsided", 201, range(8)), ("hedges", 301, range(4))]
)
def test_a_hard_family_is_proved_alike_in_a_mirror(family, side, seeds):
    for seed in seeds:
        values = set()
        for orientation in (0, 5):
            attempt = Attempt(Limits(watcher=stop_if_long))
            search(drawn("roses", family, side, seed).oriented(orientation), attempt)
            values |= {attempt.bound, attempt.value}
        assert len(values) == 1


def test_a_fractal_on_which_splitting_gains_nothing_takes_little_work():
    places = np.linspace(-2.2, 0.8, 271) + 1j * np.linspace(-1.5, 1.5, 271)[:, None]
    orbits, steps = np.zeros_like(places), np.zeros(places.shape, int)
    for _ in range(30):
        is_bounded = abs(orbits) <= 2
        orbits[is_bounded] = orbits[is_bounded] ** 2 + places[is_bounded]
        steps += is_bounded
    letters = np.where((steps % 4 == 1) | (steps == 30), "R", ".")
    letters[135, 135] = "P"
    attempt = Attempt(Limits(watcher=stop_if_long))
    search(RoseGarden(["".join(row) for row in letters]), attempt)
    assert attempt.is_settled()
