"""Every way in, on small and large inputs."""

import shlex
from argparse import Namespace

from benchmarks.inputs import Case, Inputs, solve_command
from benchmarks.search import peers_for
from benchmarks.timing import baseline, duration, output_of, quoted, row, side_by_side, table, time_once
from treadlight.puzzles.judge import LARGEST_SIDE

_LARGE_FAMILY = {"ice": "scatter", "roses": "dense"}
_LARGEST_MODEL = 301
_HUNTED_GRIDS = 10_000
_CALLS = {
    "read": "list(treadlight.read(path))",
    "parse": "treadlight.parse(text)",
    "a grid from rows": "[grid.with_rows(rows) for grid, rows in zip(grids, all_rows)]",
    "solve": "[treadlight.solve(grid) for grid in grids]",
    "pickle": "pickle.loads(pickle.dumps(results))",
    "notebook picture": "[result._repr_svg_() for result in results]",
}
_SET_UP = """import pickle, sys, timeit, treadlight
path = sys.argv[1]
text, grids = open(path).read(), list(treadlight.read(path))
all_rows, results = [grid.rows for grid in grids], [treadlight.solve(grid) for grid in grids]
print(*(min(timeit.repeat(call, number=1, repeat=3, globals=globals())) / len(grids) for call in sys.argv[2:]))"""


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
    timings = [output_of(shlex.join(["python", "-c", _SET_UP, str(case.path), *_CALLS.values()])) for case in cases]
    for name, *seconds in zip(_CALLS, *map(str.split, timings), strict=True):
        row(name, *(duration(float(figure)) for figure in seconds))

    table("crosscheck", "", "grids per second", "the peer alone", "share")
    for puzzle in _LARGE_FAMILY:
        timing = time_once(f"crosscheck --puzzle {puzzle} --examples 1000 --seed {inputs.seed}")
        row(
            f"{puzzle}, backend against backend",
            f"{1000 / timing.seconds:,.0f}" if not timing.status else "failed",
            "",
            "",
        )
        for name, command in peers_for(puzzle, options).items():
            _against_peer(puzzle, name, command, inputs)


def _commands(case: Case, family: str, inputs: Inputs, repeats: int) -> dict[str, str]:
    shape = f"--family {family} --size {case.side} --count {case.count}"
    commands = {
        "solve": solve_command(case),
        "solve --json": solve_command(case, "--json"),
        "solve --show": solve_command(case, "--show"),
        "solve --svg": solve_command(case, f"--svg {quoted(inputs.scratch / 'picture.svg')}"),
        "generate": f"treadlight generate {case.puzzle} {shape} --seed 2",
    }
    if case.side <= _LARGEST_MODEL:
        commands["export, one grid"] = (
            f"treadlight export {quoted(case.path)} -o {quoted(inputs.scratch / 'model.mps')}"
        )
    if case.count == 1:
        commands["networkx baseline"] = baseline("networkx_baseline.py")
    timings = side_by_side(commands, case.path, repeats, keep_output=False)
    return {name: "failed" if timing.status else str(timing) for name, timing in timings.items()}


def _against_peer(puzzle: str, name: str, command: str, inputs: Inputs) -> None:
    """The peer's own pace is taken on the very inputs that the hunt sends it."""
    log = inputs.scratch / f"sent-to-{puzzle}"
    log.mkdir(exist_ok=True)
    options = f"--puzzle {puzzle} --examples {_HUNTED_GRIDS} --seed {inputs.seed} --out {quoted(inputs.scratch)}"
    hunt = time_once(f"crosscheck {options} --against {shlex.quote(command)}")
    if hunt.status:
        row(f"{puzzle}, --against {name}", f"it failed: {hunt.output.partition(':')[0].lower()}", "", "")
        return
    recorder = shlex.join(["sh", "-c", f'tee "$(mktemp {quoted(log)}/XXXXXXXX)" | {command}'])
    output_of(f"crosscheck {options} --against {shlex.quote(recorder)}")
    alone = sum(time_once(command, sent).seconds for sent in log.iterdir())
    paces = f"{_HUNTED_GRIDS / hunt.seconds:,.0f}", f"{_HUNTED_GRIDS / alone:,.0f}"
    row(f"{puzzle}, --against {name}", *paces, f"{alone / hunt.seconds:.0%}")
    for sent in log.iterdir():
        sent.unlink()
