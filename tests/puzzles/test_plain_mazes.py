"""A maze that arrives whole, spelt as the judge spells it, is read by a quicker path. Nothing else may differ."""

from itertools import permutations, product

from treadlight import InputError
from treadlight.puzzles.scanner import Scanner


def outcome(pieces):
    scanner = Scanner()
    try:
        for piece in pieces:
            scanner.feed(piece)
        scanner.close()
    except InputError as error:
        return str(error), scanner.line
    return [(maze, maze.start, maze.goal) for maze in scanner.grids], scanner.line


def test_a_maze_is_read_alike_at_once_and_line_by_line():
    mazes = 0
    for body in {*product("XSG\n", repeat=6), *permutations("SG#é\n\n"), *permutations("SG.x\n\n")}:
        text = f"2 2\n{''.join(body)}\n2 1\nGS\n"
        at_once = outcome([text])
        assert at_once == outcome(text.splitlines(keepends=True)), text
        mazes += isinstance(at_once[0], list)
    assert mazes > 20
