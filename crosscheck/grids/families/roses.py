"""Families of gardens. Each takes an odd side."""

import math
from random import Random

from mypy_extensions import i64

from treadlight.crosscheck.grids.families.canvas import Canvas, below, between, step
from treadlight.puzzles.grid import RoseGarden


def uniform(rng: Random, size: int, share: float) -> RoseGarden:
    canvas = Canvas(size, size, ".")
    canvas.sprinkle(rng, ".", "R", share)
    return canvas.garden()


def noise(rng: Random, size: int) -> RoseGarden:
    return uniform(rng, size, rng.random())


def thicket(rng: Random, size: int) -> RoseGarden:
    return uniform(rng, size, 0.85 + 0.17 * rng.random())


def slope(rng: Random, size: int) -> RoseGarden:
    canvas = Canvas(size, size, ".")
    angle = 2 * math.pi * rng.random()
    down, across = 0.8 * math.sin(angle) / size, 0.8 * math.cos(angle) / size
    for row in range(canvas.height):
        for column in range(canvas.width):
            if rng.random() < 0.5 + down * float(row - size // 2) + across * float(column - size // 2):
                canvas.paint(row, column, "R")
    return canvas.garden()


def beds(rng: Random, size: int) -> RoseGarden:
    canvas = Canvas(size, size, ".")
    for row in range(0, canvas.height, 3):
        for column in range(0, canvas.width, 3):
            if rng.random() < 0.6:
                canvas.fill(row, column, 3, 3, "R")
    return canvas.garden()


def hedges(rng: Random, size: int) -> RoseGarden:
    canvas = Canvas(size, size, ".")
    for radius in range(2, canvas.width // 2 + 1, 4):
        for along in range(-radius - 1, radius + 1):
            for side in range(4):
                if rng.random() < 0.8:
                    paint_turned(canvas, -radius, along, side, "R")
                    paint_turned(canvas, -radius - 1, along, side, "R")
    return canvas.garden()


def lopsided(rng: Random, size: int) -> RoseGarden:
    canvas = Canvas(size, size, ".")
    for _ in range(between(rng, 1, 4)):
        top, left = below(rng, size) - size // 4, below(rng, size) - size // 4
        canvas.fill(top, left, between(rng, 1, size), between(rng, 1, size), "R")
    canvas.sprinkle(rng, "R", ".", 0.3 * rng.random())
    return canvas.garden()


def forks(rng: Random, size: int) -> RoseGarden:
    """Scattered roses in the middle, and solid ones around it but for lanes that only some walkers find clear."""
    canvas = Canvas(size, size, "R")
    radius = canvas.width // 2
    middle = between(rng, radius // 3, 2 * radius // 3)
    canvas.fill(radius - middle, radius - middle, 2 * middle + 1, 2 * middle + 1, ".")
    canvas.sprinkle(rng, ".", "R", 0.15 + 0.2 * rng.random())
    width = between(rng, 1, 3)
    left = -middle
    while left <= middle:
        walkers = between(rng, 1, 14)
        for walker in range(4):
            if walkers >> walker & 1:
                for down in range(-radius, -middle):
                    for across in range(left, left + width):
                        paint_turned(canvas, down, across, walker, ".")
        left += width + between(rng, 2, 2 + middle // 2)
    return canvas.garden()


def courtyard(rng: Random, size: int) -> RoseGarden:
    """An open middle inside a thick hedge. Many routes look cheap until they reach the hedge."""
    canvas = Canvas(size, size, "R")
    hedge = between(rng, 1, max(1, size // 4))
    if rng.random() < 0.5:  # some sides stay bare, so that one walker's roses say little about the worst
        canvas = Canvas(size, size, ".")
        canvas.fill(0, 0, hedge, size, "R")
        canvas.fill(0, 0, size, hedge * below(rng, 2), "R")
    density = 0.5 * rng.random() * rng.random()
    for row in range(hedge, size - hedge):
        for column in range(hedge, size - hedge):
            canvas.paint(row, column, "R" if rng.random() < density else ".")
    return canvas.garden()


def pinwheel(rng: Random, size: int) -> RoseGarden:
    canvas = Canvas(size, size, ".")
    radius = canvas.width // 2
    for down in range(-radius, 0):
        for across in range(radius + 1):
            paint_turned(canvas, down, across, below(rng, 4), "R")
    return canvas.garden()


def labyrinth(rng: Random, size: int) -> RoseGarden:
    canvas = Canvas(size, size, "R")
    centre = canvas.width // 2
    canvas.paint(centre, centre, ".")
    trail: list[tuple[i64, i64]] = [(0, 0)]
    reach = centre  # after its first way out, the path keeps off the edge
    while trail:
        row, column = trail.pop()
        first = below(rng, 4)
        for turn in range(4):
            down, across = step((first + turn) & 3)
            down, across = row + down, column + across
            ring = max(max(down, -down), max(across, -across))
            is_wall = canvas.holds(centre + down, centre + across, "R")
            if ring <= reach and is_wall and canvas.beside(centre + down, centre + across, ".") == 1:
                for side in range(4):
                    paint_turned(canvas, down, across, side, ".")
                reach -= i64(ring == centre)
                trail.append((row, column))
                trail.append((down, across))
                break
    canvas.sprinkle(rng, ".", "R", 0.15 * rng.random() * rng.random())
    return canvas.garden()


def paint_turned(canvas: Canvas, down: i64, across: i64, quarter_turns: i64, letter: str) -> None:
    """Paint the cell at an offset from the centre, turned clockwise about it."""
    while quarter_turns:
        down, across = across, -down
        quarter_turns -= 1
    canvas.paint(canvas.height // 2 + down, canvas.width // 2 + across, letter)
