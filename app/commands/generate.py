"""`treadlight generate`."""

import sys

from treadlight.api import generate
from treadlight.commands.console import DONE, Console, fresh_seed
from treadlight.commands.options import Options
from treadlight.crosscheck.grids.families import FAMILIES, MIXED
from treadlight.puzzles.judge import end_marker, grid_text


def run(options: Options, console: Console) -> int:
    if options.family == "list":
        families = {MIXED: "any family that has routes, in any orientation"}
        families |= {name: family.about for name, family in FAMILIES[options.puzzle].items()}
        console.write("".join(f"{name:<10} {about}\n" for name, about in families.items()))
        return DONE
    seed = fresh_seed() if options.seed is None else options.seed
    grids = generate(options.puzzle, options.family, options.size, options.count, seed)
    if options.seed is None:
        console.say(f"--seed {seed} repeats these grids")
    sys.stdout.writelines(map(grid_text, grids))
    console.write(end_marker(options.puzzle))
    return DONE
