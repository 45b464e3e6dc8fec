"""A modeller's own objective, which may be maximised, and may have weights of any size."""

import math

from treadlight.models.engines.cpsat import Proto
from treadlight.models.network import Ints

_FLOAT_PRECISION = 2**52


class Objective:
    """What a model asks for, as Σ cost · column to be minimised, with whole numbers for costs.

    CP-SAT's own scaling of floats keeps an absolute precision, under which small weights vanish and huge ones overflow.
    """

    def __init__(self, proto: Proto) -> None:
        self.is_exact = not proto.has_floating_point_objective()
        self._domain: list[int] = []  # of the sum, which a modeller may have narrowed
        if self.is_exact:
            stated = proto.objective if proto.has_objective() else Proto().objective  # reading one would add it
            scale = _exact(stated.scaling_factor) or 1  # CP-SAT stores a maximum negated
            self.columns, self.costs, self._domain = list(stated.vars), list(stated.coeffs), list(stated.domain)
            self._weights: list[float] = [scale * cost for cost in self.costs]
            self._offset: float = scale * _exact(stated.offset)
        else:
            floats = proto.floating_point_objective
            self.columns, self._weights, self._offset = list(floats.vars), list(floats.coeffs), floats.offset
            reaches = [max(1, *map(abs, proto.variables[column].domain)) for column in self.columns]
            self.costs = _whole_numbers(self._weights, reaches, -1 if floats.maximize else 1)

    def value(self, solution: Ints) -> float:
        """In the modeller's own units."""
        terms = [weight * solution.item(column) for column, weight in zip(self.columns, self._weights, strict=True)]
        return self._offset + (sum(terms) if self.is_exact else math.fsum(terms))

    def cost(self, solution: Ints) -> int:
        return sum(cost * solution.item(column) for column, cost in zip(self.columns, self.costs, strict=True))

    def restate(self, proto: Proto) -> None:
        """Make a model minimise these costs."""
        proto.clear_floating_point_objective()
        proto.clear_objective()
        proto.objective.vars.extend(self.columns)
        proto.objective.coeffs.extend(self.costs)
        if self._domain:
            self._add_row(proto, self._domain)

    def hold(self, proto: Proto, best: Ints) -> None:
        """Replace a model's objective with a row that admits only the solutions that tie with the best."""
        rounding = 0 if self.is_exact else 2 * int(abs(best[self.columns]).sum()) + len(self.columns)
        proto.clear_objective()
        self._add_row(proto, [self.cost(best), self.cost(best) + rounding])

    def _add_row(self, proto: Proto, domain: list[int]) -> None:
        row = proto.constraints.add().linear
        row.vars.extend(self.columns)
        row.coeffs.extend(self.costs)
        row.domain.extend(domain)


def _exact(number: float) -> int | float:
    return int(number) if number.is_integer() else number


def _whole_numbers(weights: list[float], reaches: list[int], sign: int) -> list[int]:
    """The weights in proportion, as finely as a float can tell their sums apart."""
    if not all(map(math.isfinite, weights)):
        raise ValueError("the objective's weights must be finite")
    largest = max(map(abs, weights), default=0) or 1
    span = sum(abs(weight) / largest * reach for weight, reach in zip(weights, reaches, strict=True)) or 1
    return [round(sign * weight / largest * _FLOAT_PRECISION / span) for weight in weights]
