"""Greedy walks towards the goal, which back up when stuck and try no cell twice.

They tally every block exactly, so any route that they find is legal. Finding none proves nothing, and
leaves the tally clean. Each costs one pass over the maze at most, and usually little more than the route.
"""

from typing import Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.blocks import Blocks
from treadlight.puzzles.draft import ICE, MOUNTAIN
from treadlight.puzzles.grid import IceMaze
from treadlight.puzzles.moves import offset
from treadlight.search.ice.distances import FAR
from treadlight.search.ints import IntList, spell

_APPEALS: Final = {".": 4, "S": 4, "G": 4, "X": 2}  # land before ice, with room between them to break a tie
_APPEAL: Final = bytes([_APPEALS.get(chr(code), 0) for code in range(256)])
_OPPOSITE: Final = bytes.maketrans(b"NESW", b"SWNE")


def dive_straight(maze: IceMaze, blocks: Blocks, attempt: Attempt) -> None:
    """Look for a route that never steps away from the goal. None can be shorter, and most small mazes have one."""
    moves, was_refused = _straight_moves(maze, maze.start, maze.goal, blocks, attempt)
    if was_refused:  # a walk that spends a block too early often does better from the other end
        backwards, _ = _straight_moves(maze, maze.goal, maze.start, blocks, attempt)
        if len(backwards):
            moves = backwards[::-1].translate(_OPPOSITE)
    if len(moves):
        attempt.offer(moves.decode(), len(moves))


def _straight_moves(maze: IceMaze, cell: i64, end: i64, blocks: Blocks, attempt: Attempt) -> tuple[bytes, bool]:
    """No moves if the walk gets stuck, and then whether any block refused it a step."""
    cells, stride = maze.cells, maze.stride
    rows = end // stride - cell // stride
    columns = end - cell - rows * stride
    is_south, is_east = i64(rows > 0), i64(columns > 0)
    down, across = (2 * is_south - 1) * stride, 2 * is_east - 1
    down_letter, across_letter = i64(b"NS"[is_south]), i64(b"WE"[is_east])
    rows, columns = max(rows, -rows), max(columns, -columns)  # still to go
    attempt.prove(rows + columns)
    untried = vec[u8](cells)  # a tried cell becomes a mountain
    moves = BytesWriter()
    was_refused = False
    while rows + columns:
        below = i64(_APPEAL[i64(untried[cell + down])]) * i64(rows > 0)
        beside = i64(_APPEAL[i64(untried[cell + across])]) * i64(columns > 0)
        if below + beside:
            is_down = i64(below + i64(rows > columns) > beside)  # in a tie, keep both ways open for longer
            ahead = cell + across + is_down * (down - across)
            untried[ahead] = MOUNTAIN
            if blocks.step_on(ahead):
                moves.append(u8(across_letter + is_down * (down_letter - across_letter)))
                cell, rows, columns = ahead, rows - is_down, columns - 1 + is_down
            else:
                was_refused = True
        elif len(moves):
            attempt.spend(2)
            blocks.take_back(cell)
            last = i64(len(moves)) - 1
            is_down = i64(i64(moves[last]) == down_letter)
            moves.truncate(last)
            cell, rows, columns = cell - across - is_down * (down - across), rows + is_down, columns + 1 - is_down
        else:
            return b"", was_refused
    return moves.getvalue(), False


def dive(maze: IceMaze, blocks: Blocks, distances: vec[i32], attempt: Attempt) -> None:
    """Always step to the untried neighbour that is nearest the goal. Tried cells are struck out of `distances`."""
    cells, stride, cell = maze.cells, maze.stride, maze.start
    route = IntList(attempt)
    route.push(cell)
    distances[cell] = FAR
    while cell != maze.goal:
        attempt.spend(1)
        choice: i64 = 8 * FAR  # by distance, then land before ice, then direction
        for direction in range(4):
            neighbour = cell + offset(direction, stride)
            choice = min(choice, 8 * i64(distances[neighbour]) + 4 * i64(cells[neighbour] == ICE) + direction)
        if choice < 8 * FAR:
            ahead = cell + offset(choice & 3, stride)
            distances[ahead] = FAR
            if blocks.step_on(ahead):
                route.push(ahead)
                cell = ahead
        elif route.size > 1:
            blocks.take_back(route.pop())
            cell = route.last()
        else:
            return
    attempt.offer(spell(route), route.size - 1)
    blocks.clear_tally()
