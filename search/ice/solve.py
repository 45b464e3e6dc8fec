"""Ice Maze: cheap bounds and greedy routes first, then two exact methods in turns.

The label search is quick unless a route returns to many blocks. The decomposition is quick unless the maze
is wide. Each turn they get equal work, twice as much as before. The label search needs only the cells that
the decomposition has not yet ruled out, so between them they also settle a maze that has parts of both kinds.
"""

from typing import Final

from treadlight.puzzles.attempt import NO_ROUTE, Attempt
from treadlight.puzzles.blocks import Blocks
from treadlight.puzzles.grid import IceMaze
from treadlight.search.ice.decomposition import BYTES_PER_TABLE, Decomposition
from treadlight.search.ice.distances import FAR, Distances
from treadlight.search.ice.dive import dive, dive_straight
from treadlight.search.ice.labelling import LabelSearch
from treadlight.search.ice.skeleton import Skeleton
from treadlight.search.ice.tuning import Tuning

# For the tables by cell. Lists that grow count themselves.
_BYTES_PER_CELL: Final = 36
_BYTES_PER_CELL_TO_DECOMPOSE: Final = 20
# Of the memory limit. While both methods run, neither may take it all. If the tables cannot fit, the labels may.
_LABELS_SHARE: Final = 4
_TABLES_SHARE: Final = 2
_NO_END: Final = 1 << 60


def solve_maze(maze: IceMaze, attempt: Attempt, tuning: Tuning) -> None:
    attempt.claim(_BYTES_PER_CELL * len(maze.cells))
    blocks = attempt.blocks = Blocks(maze)
    if tuning.dives:
        dive_straight(maze, blocks, attempt)
        if attempt.is_settled():
            return

    distances = Distances(maze, blocks, tuning.small_capacity, attempt)
    shortest = distances.reach(maze.start)
    attempt.prove(NO_ROUTE if shortest == FAR else shortest)
    if tuning.dives and not attempt.is_settled():
        dive(maze, blocks, distances.steps[:], attempt)
    if attempt.is_settled():
        return
    to_goal = distances.complete()
    if tuning.dives and attempt.value == NO_ROUTE:
        dive(maze, blocks, to_goal[:], attempt)  # now free to go anywhere: something to report if a limit cuts in

    labels = LabelSearch(maze, blocks, to_goal, tuning, attempt)
    labels.run(tuning.head_start * len(maze.cells), attempt.limits.bytes // _LABELS_SHARE)
    if not attempt.is_settled():
        attempt.claim(_BYTES_PER_CELL_TO_DECOMPOSE * len(maze.cells))
        skeleton = Skeleton(maze, blocks, to_goal, attempt)
        if BYTES_PER_TABLE * skeleton.cells.size <= attempt.limits.bytes // _TABLES_SHARE:
            _take_turns(skeleton, labels, tuning, attempt)
        else:
            labels.run(_NO_END, _NO_END)


def _take_turns(skeleton: Skeleton, labels: LabelSearch, tuning: Tuning, attempt: Attempt) -> None:
    maze, blocks = skeleton.maze, skeleton.blocks
    turn = tuning.first_turn * skeleton.cells.size
    turn_ends = attempt.work + turn
    decomposition = Decomposition(skeleton, attempt)
    for foreseen in decomposition.joins():
        while attempt.work + foreseen > turn_ends:
            distances = Distances(maze, blocks, tuning.small_capacity, attempt)
            labels.restart(distances.complete_within(decomposition.cells_in_play()))
            labels.run(turn, attempt.limits.bytes // _LABELS_SHARE)
            if attempt.is_settled():
                return
            turn *= 2
            turn_ends = attempt.work + turn
    # A shortest route never runs beside itself, so a greedy walk among its cells cannot stray.
    distances = Distances(maze, blocks, tuning.small_capacity, attempt)
    dive(maze, blocks, distances.complete_within(decomposition.cells_in_play()), attempt)
