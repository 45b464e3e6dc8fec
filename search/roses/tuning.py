"""The numbers that change the garden search's speed, never its answers.

Work is as `Attempt.spend` counts it: a node in a sweep, and an arc or a label compared in the label search.
"""

from typing import Final, final

from mypy_extensions import i64

# Weights.
WEIGHT_PER_ROSE: Final = 4  # of the best route; a weight of 1, the least allowed, then costs the bound under one rose
LEAST_TOTAL_WEIGHT: Final = 48  # fine enough steps for the smallest gardens
FIRST_STRIDES: Final = 16  # the climb's first stride is the total weight over this
REACH: Final = 2  # strides, each way, that one weight may move at once
WORTHWHILE_GAIN: Final = 1 / 32  # of the gap: the climb ends when it can promise no more
LEAN: Final = 1.5  # times the root of the relative gap, since the bound falls with the square of a lean
SLIGHT_LEAN: Final = 1 / 16  # enough to tell apart the routes that the bound blends

# Shaving.
CONTRACT_BELOW: Final = 0.7  # the share of nodes in play at which a copy, which costs about a sweep, pays
SHAVE_AGAIN_BELOW: Final = 0.75  # the share of nodes left by a round that makes another worth its sweeps
ESTIMATES_MEMORY: Final = 0.2  # of the memory limit, for one subproblem; graphs and labels need the rest
SCOUTING_WORK: Final = 150  # for each arc of a rim: enough to cross a hedge, and not a thicket

# The label search. Its allowance of work grows until it is enough, so the search always ends.
SORTED_SIBLINGS: Final = 4  # as many as a cell has; to sort a whole rim would take quadratic time
LEAST_SIDE: Final = 100  # a smaller garden dives as long as this one would, since its sweeps would add little
ARCS_PER_WORK: Final = 8  # a first try costs about half a sweep
USUAL_TREE: Final = 64.0  # subproblems; where branching helps at all, it seldom needs more
RETRY_SHARE: Final = 2.0  # of a larger tree's work, for a try at the whole trial: about equal time
SAME_GAP: Final = 0.9  # of its parent's: a branch with more of the gap left has gained nothing by the split
RETRY_GROWTH: Final = 4.0  # the tries that fail then add up to a third of the last


@final
class Tuning:
    """The thresholds that `GARDEN_TUNINGS` changes."""

    def __init__(
        self,
        dive_work: i64 = 60,
        least_work: i64 = 500,
        branch_growth: float = 1.2,
        narrow_gap: float = 2.0,
        also_inside: i64 = 0,
        long_rim: i64 = 64,
        most_sweeps: i64 = 64,
        most_estimates: i64 = 32,
    ) -> None:
        # For each cell of side, in the whole garden: enough for a route with a little backtracking.
        self.dive_work: Final = dive_work
        # The least allowance in a subproblem: less would be dwarfed by the cost of setting one up.
        self.least_work: Final = least_work
        # Of the allowance, from a subproblem to its branches: slow, as they are usually easier.
        self.branch_growth: Final = branch_growth
        # In roses. A gap this narrow comes from rounding, not from a blend of routes, so branching only doubles it.
        self.narrow_gap: Final = narrow_gap
        # A mask of walkers whose roses are all inside every fork. Routes then come back inside, as few do otherwise.
        self.also_inside: Final = also_inside
        # A clearing with more arcs than this is worth scouting.
        self.long_rim: Final = long_rim
        # In one climb or one round of leans, at first; it grows with the allowance. Only a low one is ever reached.
        self.most_sweeps: Final = most_sweeps
        # A few rounds of leans. Older ones cut little more, and every label is tested against each.
        self.most_estimates: Final = most_estimates


GARDEN_TUNING: Final = Tuning()
# `crosscheck` runs these too, so that small gardens take the paths that otherwise only large ones need.
GARDEN_TUNINGS: Final = {
    "branching": Tuning(dive_work=0, least_work=1, branch_growth=2.0, narrow_gap=0.0, also_inside=1, most_sweeps=1),
    "scouting": Tuning(dive_work=0, least_work=16, branch_growth=4.0, long_rim=0, most_sweeps=1, most_estimates=4),
}
