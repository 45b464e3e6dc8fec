"""`treadlight suite`."""

import math
import tempfile
import time
from argparse import Namespace
from pathlib import Path

from treadlight.commands import defaults, harness
from treadlight.commands.console import DONE, UNPROVED, Console, fresh_seed
from treadlight.crosscheck.cases import case_files, create
from treadlight.crosscheck.clock import Deadline, OutOfTime, Progress
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.pool import exit_cleanly_when_killed
from treadlight.crosscheck.programs.campaign import defeat
from treadlight.crosscheck.programs.confirmation import proved_tests
from treadlight.crosscheck.programs.inputs import SAMPLE, suite
from treadlight.crosscheck.programs.verdicts import Input
from treadlight.crosscheck.puzzle import PUZZLES
from treadlight.puzzles.draft import counted
from treadlight.puzzles.errors import UsageError
from treadlight.reports.common import harmless

_SECONDS_FOR_A_PROOF = 60


def run(options: Namespace, console: Console) -> int:
    puzzle, folder = PUZZLES[options.puzzle], Path(options.output)
    harness.check_max_size(options.max_size, puzzle)
    if folder.is_file():
        raise UsageError(f"-o needs a folder, but {folder} is a file")
    seed = fresh_seed() if options.seed is None else options.seed
    deadline = Deadline(time.monotonic() + (options.time or math.inf), bool(options.time), Progress(console.progress))
    plan = Plan(harness.backends(), seed, None, options.max_size, deadline, _SECONDS_FOR_A_PROOF, jobs=1)
    exit_cleanly_when_killed()
    with tempfile.TemporaryDirectory(prefix="treadlight-") as scratch:
        try:
            programs = harness.programs(options.against, defaults.TIMEOUT, defaults.MAX_MEMORY, Path(scratch), deadline)
            tests, left_out = proved_tests(suite(puzzle, plan), plan)
        except OutOfTime:
            console.say("--time ran out before the suite was complete, so nothing was written")
            return UNPROVED
        outcomes = []
        for index, program in enumerate(programs):
            share = plan._replace(deadline=deadline.shared_among(len(programs) - index))
            outcome, tests = defeat(program, tests, puzzle, share, defaults.PROGRAM_SECONDS)
            outcomes.append(outcome)
    _write(tests, folder)
    grids = counted(sum(map(len, tests.values())), "grid")
    console.write(f"Wrote {counted(len(tests), 'test')} of {grids} in all to {folder} (--seed {seed}).\n")
    console.write("Both backends have proved every answer.\n")
    if left_out:
        console.write(f"Left out: {counted(left_out, 'grid')} that CP-SAT did not prove in time.\n")
    for program, outcome in zip(programs, outcomes, strict=True):
        console.write(f"{harmless(program.name)}: {outcome or 'in doubt; give it a longer --time'}\n")
    return DONE if all(outcomes) else UNPROVED


def _write(tests: dict[str, Input], folder: Path) -> None:
    """A file that already holds the same is left as it is."""
    files: dict[Path, bytes] = {}
    for number, (name, input) in enumerate(tests.items()):
        stem = folder / ("sample" if name == SAMPLE else "secret") / f"{number:02}-{name}"
        texts = case_files([result.grid for result in input], [result.answer for result in input])
        files |= {stem.with_suffix(suffix): text for suffix, text in zip((".in", ".ans"), texts, strict=True)}
    for file, text in files.items():
        if file.exists() and file.read_bytes() != text:
            raise UsageError(f"{file} exists, so nothing was written; choose another folder")
    create({file: text for file, text in files.items() if not file.exists()})
