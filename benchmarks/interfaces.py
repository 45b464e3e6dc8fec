"""Every way in, on small and large inputs."""

import json
import shlex
from argparse import Namespace

from benchmarks.inputs import Case, Inputs, solve_command
from benchmarks.timing import baseline, duration, output_of, quoted, row, side_by_side, table, time_once
from treadlight import read, solve
from treadlight.puzzles.judge import LARGEST_SIDE

_LARGE_FAMILY = {"ice": "scatter", "roses": "dense"}
_LARGEST_MODEL = 301
_HARDER_EDITION = 50
_CAMPAIGNS = 3
_TWINS = "search-plain", "cpsat-plain"
_CALLS = {
    "read": "list(treadlight.read(path))",
    "parse": "treadlight.parse(text)",
    "a grid from rows": "[grid.with_rows(rows) for grid, rows in zip(grids, all_rows)]",
    "solve": "[treadlight.solve(grid) for grid in grids]",
    "pickle": "pickle.loads(pickle.dumps(results))",
    "generate": "list(treadlight.generate(grids[0].puzzle, family, int(side), len(grids), 2))",
    "replay": "[treadlight.replay(result.grid, result.moves) for result in results]",
    "as_dict": "[result.as_dict() for result in results]",
    "a result's picture": "[result._repr_svg_() for result in results]",
    "a grid's picture": "[grid._repr_svg_() for grid in grids]",
}
_SET_UP = """import pickle, sys, timeit, treadlight
path, family, side = sys.argv[1:4]
text, grids = open(path).read(), list(treadlight.read(path))
all_rows, results = [grid.rows for grid in grids], [treadlight.solve(grid) for grid in grids]
print(*(min(timeit.repeat(call, number=1, repeat=3, globals=globals())) / len(grids) for call in sys.argv[4:]))"""


def run(inputs: Inputs, options: Namespace) -> None:
    specs = [
        (puzzle, *shape)
        for puzzle, family in _LARGE_FAMILY.items()
        for shape in [("mixed", LARGEST_SIDE[puzzle], 1000), (family, 301, 1), (family, 1001, 1)]
    ]
    cases = [inputs.generated(*spec) for spec in specs]
    titles = [f"{case.count:,} × {case.puzzle} {case.side}" for case in cases]
    columns = [_commands(case, spec[1], inputs, options.repeats) for case, spec in zip(cases, specs, strict=True)]
    table("Commands, as whole processes", "", *titles)
    for name in dict.fromkeys(name for column in columns for name in column):
        row(name, *(column.get(name, "") for column in columns))

    table("Python calls, for each grid", "", *titles)
    timings = [
        output_of(shlex.join(["python", "-c", _SET_UP, str(case.path), spec[1], str(spec[2]), *_CALLS.values()]))
        for case, spec in zip(cases, specs, strict=True)
    ]
    for name, *seconds in zip(_CALLS, *map(str.split, timings), strict=True):
        row(name, *(duration(float(figure)) for figure in seconds))

    table("treadlight suite", "", "the judge's size", f"--max-size {_HARDER_EDITION}")
    for puzzle in _LARGE_FAMILY:
        folders = (quoted(inputs.scratch / f"{puzzle}-suite-{number}") for number in range(2))
        sizes = "", f"--max-size {_HARDER_EDITION}"
        commands = (
            f"treadlight suite {puzzle} -o {folder} --seed {inputs.seed} {size}"
            for folder, size in zip(folders, sizes, strict=True)
        )
        row(puzzle, *("failed" if timing.status else timing for timing in map(time_once, commands)))

    table("Bare crosscheck", "seed", "whole process", "screened", "proved by both", *_TWINS)
    for seed in range(inputs.seed, inputs.seed + _CAMPAIGNS):
        timing = time_once(f"crosscheck --json --seed {seed}")
        report = json.loads(timing.output)
        by_twins = (sum(tally["solvers"][twin]["proved"] for tally in report["puzzles"].values()) for twin in _TWINS)
        row(seed, "failed" if timing.status else timing, report["screened"], report["proved_by_both"], *by_twins)


def _commands(case: Case, family: str, inputs: Inputs, repeats: int) -> dict[str, str]:
    shape = f"--family {family} --size {case.side} --count {case.count}"
    commands = {
        "solve": solve_command(case),
        "solve --json": solve_command(case, "--json"),
        "solve --show": solve_command(case, "--show"),
        "solve --svg": solve_command(case, f"--svg {quoted(inputs.scratch / 'picture.svg')}"),
        "generate": f"treadlight generate {case.puzzle} {shape} --seed 2",
    }
    moves = solve(next(read(case.path))).moves
    commands["replay, one grid"] = f"treadlight replay {quoted(case.path)} {moves} --grid 1"
    if case.side <= _LARGEST_MODEL:
        commands["compare"] = f"treadlight compare {quoted(case.path)}"
        commands["export, one grid"] = (
            f"treadlight export {quoted(case.path)} -o {quoted(inputs.scratch / 'model.mps')}"
        )
    if case.count == 1:
        commands["networkx baseline"] = baseline("networkx_baseline.py")
    timings = side_by_side(commands, case.path, repeats, keep_output=False)
    return {name: "failed" if timing.status else str(timing) for name, timing in timings.items()}
