"""The shapes that defeat a plain label search, or plain branching, take little work."""

import pytest

from support import drawn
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
