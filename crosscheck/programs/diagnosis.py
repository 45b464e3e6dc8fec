"""Says why a number is wrong: by a route, and by the rule that the program has misread."""

from random import Random
from typing import NamedTuple

from treadlight.crosscheck.grids.drawing import Drawer
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.misreadings import MISREADINGS, Misreading
from treadlight.crosscheck.programs.verdicts import Program, Run, Verdict, numbers_in
from treadlight.puzzles.errors import RouteError
from treadlight.puzzles.judge import MOST_MAZES, SMALLEST_SIDE
from treadlight.puzzles.replay import replay
from treadlight.puzzles.words import counted

_WORK_FOR_A_GRID = 20_000
_WORK_FOR_A_PICTURE = 300_000
_LARGEST_SIDE = 9
_FEWEST_TELLING_GRIDS = 20


class Diagnosis(NamedTuple):
    misreading: Misreading
    grids: int  # tried, on all of which the misreading gives the program's answer
    telling: int  # of those, where it differs from the true rule


class Mistake(NamedTuple):
    words: str
    moves: str | None = None  # a route to draw, on the first grid that got a wrong answer
    title: str | None = None  # for that picture, unless the route is an optimal one


def misread_rule(program: Program, run: Run, plan: Plan) -> Diagnosis | None:
    """Names a misreading only if it alone gives the program's answer on every grid tried."""
    if run.verdict != Verdict.WRONG_ANSWER or len(run.input) > 1:
        return None
    puzzle = run.input[0].puzzle
    drawer = Drawer(puzzle, Random(f"{plan.seed}/diagnosis"), plan.search)
    side, printed = min(plan.max_size or _LARGEST_SIDE, _LARGEST_SIDE), {run.input[0]: numbers_in(run.lines)}

    def tested(misreading: Misreading) -> Diagnosis | None:
        """Where a misreading leaves no route, programs print anything, so such a grid says nothing."""
        differences = []
        for result, numbers in printed.items():
            plan.deadline.check()
            if route := misreading.route(result.grid, _WORK_FOR_A_GRID):
                if numbers != [str(route.value)]:
                    return None
                differences.append(route.value != result.value)
        return Diagnosis(misreading, len(differences), sum(differences))

    for misreading in filter(tested, MISREADINGS[puzzle]):  # each that still stands adds grids that tell it
        ordinary = [drawer.draw(drawer.rng.randint(SMALLEST_SIDE[puzzle], side)) for _ in range(MOST_MAZES)]
        for results in drawer.stored(f"rule-{misreading.name}", side)[:MOST_MAZES], ordinary:
            new = {result.grid: result for result in results}.values()
            if input := tuple(result for result in new if misreading.route(result.grid, _WORK_FOR_A_GRID)):
                lines = program.run(input, plan.deadline).lines
                if len(lines) != len(input):
                    return None
                printed |= {result: numbers_in([line]) for result, line in zip(input, lines, strict=True)}
    standing = list({found.misreading.name: found for found in map(tested, MISREADINGS[puzzle]) if found}.values())
    return standing[0] if len(standing) == 1 and standing[0].telling >= _FEWEST_TELLING_GRIDS else None


def mistake_in(run: Run, diagnosis: Diagnosis | None) -> Mistake | None:
    """For one wrong number: a route that beats it, or one that would earn it under a misread rule."""
    if run.verdict != Verdict.WRONG_ANSWER or len(run.lines) != len(run.input):
        return None
    result, numbers = run.input[run.first_difference], numbers_in([run.lines[run.first_difference]])
    if len(numbers) != 1 or len(numbers[0]) > 30 or int(numbers[0]) == result.value:
        return None
    claimed, grid = int(numbers[0]), result.grid
    if result.value is None:
        words = "there is no legal route at all"
    elif 0 <= claimed < result.value:
        words = f"{claimed} is too low: no legal route does better than {result.value}"
    else:
        is_wrong = "is wrong" if claimed < 0 else "is too high"
        return Mistake(
            f"{claimed} {is_wrong}: the route {result.moves} is legal, and worth {result.value}", result.moves
        )
    misreadings = [diagnosis.misreading] if diagnosis else MISREADINGS[grid.puzzle]
    routes = (misreading.route(grid, _WORK_FOR_A_PICTURE) for misreading in misreadings)
    moves = next((route.moves for route in routes if route and route.value == claimed), None)
    if moves is None:
        return Mistake(words)
    try:
        worth = replay(grid, moves)
    except RouteError as broken_rule:
        words += f". The route {moves} has {counted(claimed, 'step')}, but {broken_rule}"
        return Mistake(words, moves, "Not legal")
    words += f". The route {moves} may seem to, but its worst walker tramples {counted(worth, 'rose')}"
    return Mistake(words, moves, f"Not within {claimed}")
