"""Reads what a modeller's constraints forbid and require of a route. What is missed here only weakens the bounds."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from treadlight.models.engines import cpsat
from treadlight.models.engines.cpsat import Proto
from treadlight.models.network import Ints
from treadlight.models.public.original import Original
from treadlight.puzzles.attempt import Attempt


class Demands(NamedTuple):
    allowed: Ints  # the arcs that a route may take
    waypoints: list[Ints]  # a route must take an arc of each of these; they are places in `allowed`


def demands_of(proto: Proto, original: Original, attempt: Attempt) -> Demands:
    """CP-SAT's propagation says which steps and visits are fixed, whichever way the modeller has put it."""
    lowest, highest = cpsat.propagated_bounds(proto, attempt)
    allowed = highest[: len(original.network)].nonzero()[0]
    visit_of = original.visit_of[allowed]
    ours = {*allowed.tolist(), *visit_of.tolist()}
    waypoints = []
    for variables in (*([one] for one in (lowest > 0).nonzero()[0].tolist()), *_clauses(proto, original.rows)):
        attempt.spend(len(variables))
        possible = [variable for variable in variables if variable < 0 or highest[variable] > 0]
        if possible and min(possible) >= 0 and ours.issuperset(possible):
            attempt.spend(len(allowed) // 100)
            waypoints.append((np.isin(allowed, possible) | np.isin(visit_of, possible)).nonzero()[0])
    return Demands(allowed, waypoints)


def _clauses(proto: Proto, first_row: int) -> Iterator[list[int]]:
    """Lists of literals, of which at least one must be above zero. A negative one stands for a negation."""
    for row in islice(proto.constraints, first_row, None):
        if len(row.enforcement_literal):
            continue
        if row.has_bool_or():
            yield list(row.bool_or.literals)
        elif row.has_exactly_one():
            yield list(row.exactly_one.literals)
        elif row.has_linear() and min(row.linear.coeffs, default=0) > 0 and min(row.linear.domain, default=0) > 0:
            yield list(row.linear.vars)
