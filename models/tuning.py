"""Sizes above which a reduction repays its cost. They change the speed, never the answers."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """Tests set these to zero, so that small grids go through every reduction."""

    large_model: int = 250  # arcs
    large_garden: int = 500  # nodes
