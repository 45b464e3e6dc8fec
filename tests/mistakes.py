"""Plausible wrong solutions. Each is a right one from the examples, with a passage or two replaced."""

import shlex
import sys
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "examples" / "solutions"

_DOMINATED_MAZE = "any(all(a <= b for a, b in zip(other, used, strict=True)) for other in kept.get(here, []))"
_DOMINATED_GARDEN = "any(all(a <= b for a, b in zip(other, counts, strict=True)) for other in kept.get((y, x), []))"
_CAPACITY = "capacity = [size // 2 for size in sizes]"
_PLACES = "(x, last - y), (last - y, last - x), (last - x, y)]"
_GARDEN_STEP = "            after = tuple("

MISTAKES = {
    "ice-rounds-up": ("size // 2", "(size + 1) // 2"),
    "ice-exactly-half": ("size // 2", "(size - 1) // 2"),
    "ice-diagonal-blocks": (
        "for touching in around(y, x):",
        "for touching in [(y + down, x + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]:",
    ),
    "ice-one-visit-per-cell": (_DOMINATED_MAZE, "here in kept"),
    "ice-compares-total-ice": (_DOMINATED_MAZE, "any(sum(other) <= sum(used) for other in kept.get(here, []))"),
    "ice-refreezes": ("after = list(used)", "after = list(used) if there in block_of else [0] * len(used)"),
    "ice-never-melts": ("size // 2", "size"),
    "ice-state-left-over": (
        _CAPACITY,
        "capacity = globals().setdefault('table', [0] * 144)\n"
        "    capacity[: len(sizes)] = [max(old, size // 2) for old, size in zip(capacity, sizes)]",
    ),
    "ice-gives-up-after-64-steps": ("if there not in distance:", "if there not in distance or steps >= 64:"),
    "ice-detours-of-10-at-most": (
        "if there not in distance:",
        "if there not in distance or steps + distance[there] >= distance[start] + 10:",
    ),
    "ice-room-for-40-blocks": ("(0,) * len(capacity))]", "(0,) * 40)]"),
    "ice-counts-in-four-bits": ("after[block] += 1", "after[block] = (after[block] + 1) % 16"),
    "ice-keeps-three-states-a-cell": (_DOMINATED_MAZE, f"len(kept.get(here, [])) == 3 or {_DOMINATED_MAZE}"),
    "ice-key-wraps-at-64-bits": (
        _DOMINATED_MAZE,
        "any(other[:16] == used[:16] for other in kept.get(here, []))",  # four bits to a block
    ),
    "ice-height-before-width": ("width, height = int", "height, width = int"),
    "roses-average": ("return max(counts)", "return (sum(counts) + 3) // 4"),
    "roses-three-walkers": (_PLACES, "(x, last - y), (last - y, last - x), (y, x)]"),
    "roses-mirrored": (_PLACES, "(y, last - x), (last - y, last - x), (last - y, x)]"),
    "roses-union": (
        'return [int(rows[row][column] == "R") for row, column in places]',
        'return [int(any(rows[row][column] == "R" for row, column in places))] * 4',
    ),
    "roses-one-visit-per-cell": (_DOMINATED_GARDEN, "(y, x) in kept"),
    "roses-keeps-only-worst": (
        _DOMINATED_GARDEN,
        "any(max(other) < max(counts) or other == counts for other in kept.get((y, x), []))",
    ),
    "roses-only-outward": (
        _GARDEN_STEP,
        "            if abs(there[0] - centre) + abs(there[1] - centre) < abs(y - centre) + abs(x - centre):\n"
        "                continue\n" + _GARDEN_STEP,
    ),
    "roses-forgets-a-walker": (
        *(_DOMINATED_GARDEN, "any(other[:3] == counts[:3] for other in kept.get((y, x), []))"),
        *("at_least = max(*after, (sum(after) + ahead[there] + 3) // 4)", "at_least = max(after)"),
        *("(at_least, sum(after) + ahead[there], there", "(at_least, -len(kept), there"),
    ),
    "roses-sorts-its-counts": (
        _DOMINATED_GARDEN,
        "any(sorted(other) == sorted(counts) for other in kept.get((y, x), []))",
    ),
    "roses-never-south": (
        "for there in (y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1):",
        "for there in (y - 1, x), (y, x + 1), (y, x - 1):",
    ),
    "roses-single-digit": ("return max(counts)", "return min(max(counts), 9)"),
    "roses-one-plot": ("(side := int(next(words))) > 0", "(side := int(next(words))) > 1"),
}

# What `crosscheck` should say that each has misread. Of the others it should say nothing.
MISREAD_RULES = {
    "ice-rounds-up": "rounds-up",
    "ice-exactly-half": "exactly-half",
    "ice-diagonal-blocks": "diagonal-blocks",
    "ice-refreezes": "refreezes",
    "ice-never-melts": "never-melts",
    "roses-average": "average",
    "roses-three-walkers": "three-walkers",
    "roses-mirrored": "mirrored",
    "roses-union": "union",
}

_DEEPENING = """    def reaches(here, steps_left):
        if here == goal or distance[here] > steps_left:
            return here == goal
        on_route.add(here)
        for there in (cell for cell in around(*here) if cell in distance and cell not in on_route):
            block = block_of.get(there, -1)
            left[block] -= 1
            if left[block] >= 0 and steps_left and reaches(there, steps_left - 1):
                return True
            left[block] += 1
        on_route.remove(here)
        return False

    on_route, left = set(), [*capacity, len(cells)]
    return next(steps for steps in range(distance[start], len(cells), 2) if reaches(start, steps))
"""
_WANDERING = """    def leaves(y, x, counts, budget, on_route):
        if max(counts) > budget or y in (0, last) or x in (0, last):
            return max(counts) <= budget
        onward = [cell for cell in [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)] if cell not in on_route]
        return any(leaves(*cell, [*map(sum, zip(counts, toll[cell]))], budget, on_route | {cell}) for cell in onward)

    return next(budget for budget in range(last + 1) if leaves(centre, centre, [0] * 4, budget, {(centre, centre)}))
"""

# These are right, but too slow on some legal input.
SLOW = {
    "ice-no-dominance": (
        *(_DOMINATED_MAZE, "(here, used) in kept or kept.setdefault((here, used), False)"),
        *(" if steps == 0}", "}"),
    ),
    "ice-iterative-deepening": ("    # Watching", _DEEPENING + "    # Watching"),
    "roses-every-path": ("    kept = {}\n", _WANDERING),
}


def puzzle_of(mistake):
    return mistake.split("-")[0]


def command_for(script):
    return shlex.join([sys.executable, "-S", str(script)])


def wrong_solution(mistake, folder):
    """Write the solution into a folder, and return the command that runs it."""
    passages = (MISTAKES | SLOW)[mistake]
    source = (FOLDER / f"{puzzle_of(mistake)}.py").read_text()
    for right, wrong in zip(passages[::2], passages[1::2], strict=True):
        assert source.count(right) == 1, mistake
        source = source.replace(right, wrong)
    script = Path(folder, f"{mistake}.py")
    script.write_text(source)
    return command_for(script)
