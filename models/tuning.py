"""Sizes above which a reduction repays its cost. They change the speed, never the answers."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """`crosscheck` sets these low, so that small grids go through every reduction and every stage of a solver."""

    tiny_garden: int = 60  # arcs; beyond this the arcs of a chain share a variable, as in a maze beyond `small_model`
    small_model: int = 250  # arcs; up to here only the cheapest reductions pay, and CP-SAT needs no thread
    large_model: int = 3000  # arcs; beyond this a model gets a band first, and its nodes are split
    huge_model: int = 10_000  # arcs; up to here the solver has a brief try before that
    thick_garden: int = 600  # arcs; beyond this a garden's model is thinned
    large_garden: int = 25_000  # arcs; beyond this a route is sought first, and thinning no longer pays
    small_maze: int = 400  # cells; up to here every model of a maze holds all the routes within its limit
    most_slides: int = 12_000_000  # Σ size² over the blocks that get slides
    most_split_arcs: int = 12_000_000  # in a maze's network whose nodes have been split
    most_split_garden: int = 1_000_000  # arcs; fewer, since shaving measures them many times
    garden_bands: bool = True  # without them, no lucky route hides a cut that has lost the optimum
    patience: int = 20  # idle weightings in a row, after which shaving ends
    conflicts: int = 500  # before one CP-SAT worker gives way to its whole portfolio
    early_cuts: bool = True  # whether that one worker adds cuts to its LP
