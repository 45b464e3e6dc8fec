"""Families of mazes. Each takes a width of 2 or more, and may well draw a maze with no route."""

from random import Random

from mypy_extensions import i64

from treadlight.crosscheck.grids.families.canvas import Canvas, below, between, step
from treadlight.puzzles.grid import IceMaze


def noise(rng: Random, size: int) -> IceMaze:
    canvas = Canvas(size, between(rng, 2, size), ".")
    canvas.sprinkle(rng, ".", "#", 0.3 * rng.random())
    canvas.sprinkle(rng, ".", "X", 0.2 + 0.6 * rng.random())
    return canvas.maze_with_ends_anywhere(rng)


def scatter(rng: Random, size: int) -> IceMaze:
    canvas = Canvas(size, size, ".")
    canvas.sprinkle(rng, ".", "#", 0.22)
    canvas.sprinkle(rng, ".", "X", 0.52)
    return canvas.corner_to_corner()


def floes(rng: Random, size: int) -> IceMaze:
    return packed(rng, size, 9).corner_to_corner()


def dominoes(rng: Random, size: int) -> IceMaze:
    canvas = packed(rng, size, 2)
    return canvas.corner_to_corner() if rng.random() < 0.5 else canvas.maze_with_ends_anywhere(rng)


def chequers(rng: Random, size: int) -> IceMaze:
    canvas = Canvas(size, size, ".")
    for row in range(canvas.height):
        for column in range(1 - row % 2, canvas.width, 2):
            canvas.paint(row, column, "X")
    row = column = 0
    while row + column < 2 * size - 2:  # a staircase, on which some lone cells pair up and the rest go
        if column == size - 1 or (row < size - 1 and rng.random() < 0.5):
            row += 1
        else:
            column += 1
        canvas.paint(row, column, "X" if rng.random() < 0.1 else ".")
    return canvas.corner_to_corner()


def corridors(rng: Random, size: int) -> IceMaze:
    canvas = Canvas(size, size, "#")
    canvas.paint(0, 0, ".")
    trail: list[tuple[i64, i64]] = [(0, 0)]
    while trail:
        row, column = trail.pop()
        first = below(rng, 4)
        for turn in range(4):
            down, across = step((first + turn) & 3)
            if canvas.holds(row + 2 * down, column + 2 * across, "#"):
                canvas.paint(row + down, column + across, ".")
                canvas.paint(row + 2 * down, column + 2 * across, ".")
                trail.append((row, column))
                trail.append((row + 2 * down, column + 2 * across))
                break
    for row in range(canvas.height):
        for column in range(1 - row % 2, canvas.width, 2):
            if rng.random() < 0.5:
                canvas.paint(row, column, ".")
    last = (size - 1) // 2 * 2 if size > 2 else 1
    for row in range(canvas.height):  # less ice lies near the ends, where one thin block would cut off every route
        for column in range(canvas.width):
            from_end = min(row + column, 2 * last - row - column)
            if canvas.holds(row, column, ".") and rng.random() < min(0.7, 0.1 * float(from_end)):
                canvas.paint(row, column, "X")
    return canvas.maze((0, 0), (last, last))


def lanes(rng: Random, size: int) -> IceMaze:
    canvas = Canvas(size, max(2, size // 2), ".")
    for row in range(0, canvas.height, 3):
        canvas.fill(row, 0, 1, size, "X")
        column: i64 = 0
        while column < canvas.width:
            canvas.paint(row, column, "#")
            column += between(rng, size // 4 + 2, size // 2 + 2)
        for column in range(0, canvas.width, 4):  # the footpath between two lanes zigzags
            canvas.paint(row + 1, column, "#")
            canvas.paint(row + 2, column + 2, "#")
    middle = canvas.height // 6 * 3 + 1
    canvas.paint(middle, 1, ".")
    return canvas.maze((middle, 0), (min(middle + 1, canvas.height - 1), size - 1))


def moat(rng: Random, size: int) -> IceMaze:
    canvas = packed(rng, size, 9)
    last = size - 1
    canvas.fill(last - 4, last - 4, 5, 5, "#")
    canvas.fill(last - 5, last, 1, 1, ".")
    canvas.fill(last - 4, last, 4, 1, "X")
    return canvas.corner_to_corner()


def serpent(rng: Random, size: int) -> IceMaze:
    canvas, end = _switchbacks(size, 1)
    canvas.sprinkle(rng, "#", "X", 0.5 * rng.random() / size)
    for _ in range(below(rng, 2 * size)):  # pairs across the path bear one step, which is enough
        row, column = 2 * below(rng, (size + 1) // 2), below(rng, size)
        touches_ice = canvas.beside(row, column, "X") or canvas.beside(row + 1, column, "X")
        if canvas.holds(row + 1, column, "#") and not touches_ice:
            canvas.fill(row, column, 2, 1, "X")
    return canvas.maze((0, 0), end)


def rink(rng: Random, size: int) -> IceMaze:
    canvas = Canvas(size, size, "X")
    walls = between(rng, 1, max(1, size // 3))
    for wall in range(walls):
        canvas.fill((wall + 1) * size // (walls + 1), wall % 2, 1, size - 1, "#")
    canvas.sprinkle(rng, "X", ".", 0.3 * rng.random() - 0.05)
    return canvas.corner_to_corner()


def weave(rng: Random, size: int) -> IceMaze:
    canvas, end = _switchbacks(size, 3)
    for column in range(2, canvas.width - 2, 3):
        row = -below(rng, 8)
        while row < canvas.height:
            length = between(rng, 5, 11)
            canvas.fill(row, column, length, 1, "X")
            if rng.random() < 0.5:
                canvas.fill(row + below(rng, length), column + 1, 1, 1, "X")
            row += length + 2
    return canvas.maze((0, 0), end)


def ladder(rng: Random, size: int) -> IceMaze:
    canvas = Canvas(size, min(size, 5), "X")
    for column in range(canvas.width):
        is_rung = rng.random() < 0.3
        canvas.paint(2, column, "." if is_rung else "#")
        canvas.paint(1, column, "X" if rng.random() < 0.1 else "." if is_rung else "#")
        canvas.paint(3, column, "X" if rng.random() < 0.1 else "." if is_rung else "#")
    canvas.fill(0, 0, 5, 1, ".")
    canvas.fill(0, size - 1, 5, 1, ".")
    return canvas.corner_to_corner()


def pockets(rng: Random, size: int) -> IceMaze:
    canvas = Canvas(size, size, "#")
    middle = size // 2
    canvas.fill(middle, 0, 1, size, "X")
    for column in range(1, canvas.width - 2, 2):
        depth = below(rng, middle + 1)
        canvas.fill(middle - depth, column, depth, 1, ".")
        canvas.fill(middle + 1, column, below(rng, middle + 1), 1, ".")
    return canvas.maze((middle, 0), (middle - i64(size == 2), size - 1))


def packed(rng: Random, size: i64, largest: i64) -> Canvas:
    """Blocks of up to `largest` cells that nearly touch, and a few mountains."""
    canvas = Canvas(size, size, ".")
    for row in range(size):
        for column in range(size):
            if canvas.holds(row, column, ".") and not canvas.beside(row, column, "X") and rng.random() < 0.8:
                _grow_block(rng, canvas, row, column, between(rng, 2, largest))
    canvas.sprinkle(rng, ".", "#", 0.12 * rng.random())
    return canvas


def _grow_block(rng: Random, canvas: Canvas, row: i64, column: i64, wanted: i64) -> None:
    block = [(row, column)]
    canvas.paint(row, column, "x")  # not yet ice, so that it can touch itself but no other
    for _ in range(3 * wanted):
        if len(block) == wanted:
            break
        row, column = block[below(rng, len(block))]
        down, across = step(below(rng, 4))
        if canvas.holds(row + down, column + across, ".") and not canvas.beside(row + down, column + across, "X"):
            canvas.paint(row + down, column + across, "x")
            block.append((row + down, column + across))
    for row, column in block:
        canvas.paint(row, column, "X")


def _switchbacks(size: i64, breadth: i64) -> tuple[Canvas, tuple[i64, i64]]:
    """A road `breadth` rows wide that winds down the whole canvas, and the cell where it ends."""
    canvas = Canvas(size, size, ".")
    for wall in range(size // (breadth + 1)):
        canvas.fill((wall + 1) * (breadth + 1) - 1, wall % 2, 1, size - 1, "#")
    last_road = (size - 1) // (breadth + 1)
    return canvas, (size - 1, (size - 1) * (1 - last_road % 2))
