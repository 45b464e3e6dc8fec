"""Be Wary of Roses: the path flow, on only those arcs that a route within K can use.

K starts at the weighted bound and rises. A route that the model leaves out has a walker with K + 1
roses or more, so the model's optimum is the garden's if it is at most K + 1.
"""

from treadlight.models.modeller import Modeller
from treadlight.models.network import Network
from treadlight.models.reduced import ReducedModel
from treadlight.models.roses.clearings import ContractedGarden
from treadlight.models.roses.thinning import thinned
from treadlight.models.roses.walkers import loads_on
from treadlight.models.roses.weighted import WeightedBounds
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.replay import replay


def solve_garden(grid: Grid, modeller: Modeller) -> None:
    attempt, tuning = modeller.attempt, modeller.tuning
    garden = ContractedGarden(grid)
    bounds = WeightedBounds(garden.network, garden.masks, attempt)
    is_tight = False
    while not attempt.is_settled():
        limit = int(attempt.bound)
        is_large = len(bounds.network) > tuning.large_garden or (bounds.least <= limit).sum() > tuning.small_model
        if is_large and not is_tight:
            # A route that meets the bound is optimal on any arcs, so a narrow band comes first.
            band, is_tight = bounds.tighten(may_drop_arcs=True), True
            _solve_on(bounds.network.only(band), garden, modeller, grid.width**2, left_out=None)
            continue
        network = bounds.network.only(bounds.within(limit, tuning))
        if len(network) > tuning.thick_garden:
            network = thinned(network, garden.masks, attempt)
        # A route of K + 1 would be final too, but only a small model can afford to look for one.
        highest = limit if len(network) > tuning.small_model else min(limit + 1, attempt.value - 1)
        _solve_on(network, garden, modeller, highest, left_out=limit + 1)


def _solve_on(
    network: Network, garden: ContractedGarden, modeller: Modeller, highest: int, left_out: int | None
) -> None:
    """Look for the best route up to `highest`. Routes beyond these arcs are worth `left_out` at best, if given."""
    model = ReducedModel(network, modeller.attempt)
    model.minimise_worst_walker(garden.masks, modeller.attempt.bound, highest)

    def walk(route: list[int]) -> tuple[str, int]:
        moves = garden.moves(network.cells[route])
        # Spelling may cut a corner, and so do better than the model. To do worse is a fault, which `Solver` will see.
        return moves, min(int(loads_on(network.cells[route], garden.masks).max()), int(replay(garden.grid, moves)))

    if left_out is None:
        modeller.solve(model, walk, may_give_up=True)
    else:
        modeller.solve(model, walk, bound_from=lambda bound: min(bound, left_out))
