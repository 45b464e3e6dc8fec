"""The model that is exported: the rows of `plain.py` under the same names, and linear rows against cycles.

It is built from arrays, since `cp_model` alone takes longer than writing the file. A test holds the two together.
"""

import numpy as np

from treadlight.models.cells import steps_between
from treadlight.models.engines.cpsat import OPEN_BELOW
from treadlight.models.engines.linear import LinearModel, Terms
from treadlight.models.ice.blocks import Ice
from treadlight.models.network import Network
from treadlight.models.roses.walkers import OUTSIDE, TRAMPLES, as_square, walker_masks
from treadlight.puzzles.draft import MOUNTAIN, OFF_GRID
from treadlight.puzzles.grid import Grid, IceMaze
from treadlight.puzzles.moves import DIRECTION_NAMES


def exported(grid: Grid) -> LinearModel:
    """Its first columns are the arcs of the network, in order."""
    model, network = LinearModel(grid.puzzle), _every_step(grid)
    names = ["r{}c{}".format(*grid.position(cell)) for cell in range(len(grid.cells))]
    names[OUTSIDE] = "outside"
    arcs = [f"{names[u]}_{names[v]}" for u, v in zip(network.tails.tolist(), network.heads.tolist(), strict=True)]
    model.add_columns([f"step_{arc}" for arc in arcs], 0, 1, costs=isinstance(grid, IceMaze))
    nodes = [names[node] for node in network.nodes.tolist()]
    _conserve_flow(model, network, nodes)
    if isinstance(grid, IceMaze):
        _limit_melting(model, network, Ice(grid), names)
    else:
        _minimise_worst_walker(model, network, grid)
    _forbid_cycles(model, network, nodes, arcs)
    return model


def _every_step(grid: Grid) -> Network:
    letters, sink = np.frombuffer(grid.cells, np.uint8), grid.goal if isinstance(grid, IceMaze) else OUTSIDE
    origins = (letters != MOUNTAIN) & (letters != OFF_GRID)
    destinations, is_exit = origins.copy(), np.zeros_like(origins)
    origins[sink] = destinations[grid.start] = False
    tails, heads = steps_between(origins, destinations, grid.stride)
    if sink == OUTSIDE:
        as_square(is_exit, grid)[[0, -1]] = as_square(is_exit, grid)[:, [0, -1]] = True
    exits = is_exit.nonzero()[0]
    return Network(np.append(tails, exits), np.append(heads, np.full_like(exits, OUTSIDE)), grid.start, sink)


def _conserve_flow(model: LinearModel, network: Network, nodes: list[str]) -> None:
    steps, supply = np.arange(len(network)), np.zeros(len(nodes), np.intp)
    supply[[network.source_rank, network.sink_rank]] = 1, -1
    leaving, entering = Terms(network.tail_ranks, steps), Terms(network.head_ranks, steps)
    model.add_rows([f"flow_{node}" for node in nodes], supply, supply, leaving, entering._replace(coefficients=-1))
    model.add_rows([f"once_{node}" for node in nodes], OPEN_BELOW, 1, entering)


def _limit_melting(model: LinearModel, network: Network, ice: Ice, names: list[str]) -> None:
    first_cells = np.unique(ice.block_of, return_index=True)[1][1:]
    steps = ice.is_ice[network.heads].nonzero()[0]
    on_blocks = Terms(ice.block_of[network.heads[steps]] - 1, steps)
    model.add_rows([f"melt_{names[cell]}" for cell in first_cells], OPEN_BELOW, ice.capacity[1:], on_blocks)


def _minimise_worst_walker(model: LinearModel, network: Network, garden: Grid) -> None:
    worst = model.add_columns(["worst"], 0, garden.width**2, costs=1)
    steps, walkers = TRAMPLES[walker_masks(garden)[network.heads]].nonzero()
    names = [f"walker_{walker}" for walker in DIRECTION_NAMES]
    model.add_rows(names, OPEN_BELOW, 0, Terms(walkers, steps), Terms(np.arange(len(names)), worst, -1))


def _forbid_cycles(model: LinearModel, network: Network, nodes: list[str], arcs: list[str]) -> None:
    """A flow may hold cycles apart from its path. They only cost, until a modeller requires a cell that one can visit.

    So number the nodes between the ends, such that each step goes up by one, which no cycle can. These are the
    rows of Miller, Tucker and Zemlin, as lifted by Desrochers and Laporte.
    """
    is_inner = np.ones(len(nodes), np.bool_)
    is_inner[[network.source_rank, network.sink_rank]] = False
    inner, place = [nodes[rank] for rank in is_inner.nonzero()[0]], is_inner.cumsum() - 1
    n = len(inner)
    order = model.add_columns([f"order_{node}" for node in inner], 1, n)
    steps = (is_inner[network.tail_ranks] & is_inner[network.head_ranks]).nonzero()[0]
    u, v, rows = place[network.tail_ranks[steps]], place[network.head_ranks[steps]], np.arange(len(steps))
    steps_back = steps[np.lexsort((u, v))]  # the steps are sorted by tail and then head, and each has its reverse
    rise = Terms(rows, order[u]), Terms(rows, order[v], -1), Terms(rows, steps, n), Terms(rows, steps_back, n - 2)
    model.add_rows([f"rise_{arcs[step]}" for step in steps.tolist()], OPEN_BELOW, n - 1, *rise)
    # A node that follows no other is number 1, so that a route has only one numbering.
    model.add_rows(
        [f"first_{node}" for node in inner], OPEN_BELOW, 1, Terms(np.arange(n), order), Terms(v, steps, 1 - n)
    )
