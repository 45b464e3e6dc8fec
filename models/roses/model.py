"""The model on some of a garden's arcs."""

from treadlight.models.network import Ints, Mask, Network
from treadlight.models.reduced import Modeller, ReducedModel
from treadlight.models.roses.clearings import ContractedGarden
from treadlight.models.roses.walkers import loads_on
from treadlight.puzzles.replay import replay


def solve_on(
    network: Network, garden: ContractedGarden, modeller: Modeller, highest: int, may_give_up: bool = False
) -> int:
    """Look for the best route on some arcs, up to `highest`. Gives the bound that was proved for those arcs."""
    model = ReducedModel(network, modeller.attempt, by_chain=len(network) > modeller.tuning.tiny_garden)
    model.minimise_worst_walker(garden.masks, modeller.attempt.bound, highest)

    def walk(arcs: Ints) -> tuple[str, int]:
        moves = garden.moves(network.cells[arcs])
        # Spelling may cut a corner, and so do better than the model. To do worse is a fault, which `Solver` will see.
        return moves, min(int(loads_on(network.cells[arcs], garden.masks).max()), int(replay(garden.grid, moves)))

    return modeller.solve(model, walk, may_give_up=may_give_up)


def solve_on_band(network: Network, band: Mask, garden: ContractedGarden, modeller: Modeller) -> None:
    """A brief try on some promising routes. It proves no bound, but a route that meets the bound is optimal."""
    if modeller.tuning.garden_bands:
        highest = min(garden.grid.width**2, modeller.attempt.value - 1)
        solve_on(network.only(band), garden, modeller, highest, may_give_up=True)
