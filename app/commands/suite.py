"""`treadlight suite`."""

import time
from pathlib import Path

from treadlight.commands.check_programs import built
from treadlight.commands.console import DONE, UNPROVED, Console
from treadlight.commands.crosscheck import MAX_MEMORY, PROGRAM_SECONDS, TIMEOUT
from treadlight.commands.options import Options
from treadlight.commands.planning import plan_for
from treadlight.crosscheck.cases import case_texts, create, in_the_way
from treadlight.crosscheck.clock import OutOfTime
from treadlight.crosscheck.grids.suite import SAMPLE
from treadlight.crosscheck.programs.campaign import defeat
from treadlight.crosscheck.programs.confirmation import proved_tests
from treadlight.crosscheck.programs.inputs import suite
from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.words import counted, harmless

_SECONDS_FOR_A_PROOF = 60


def run(options: Options, console: Console) -> int:
    plan, folder = plan_for(options, time.monotonic(), _SECONDS_FOR_A_PROOF, console), Path(options.output)
    if folder.is_file():
        raise UsageError(f"-o needs a folder, but {folder} is a file")
    with built(options.against, TIMEOUT.default, MAX_MEMORY.default, plan.clock) as programs:
        try:
            tests, left_out = proved_tests(suite(options.puzzle, plan), plan)
        except OutOfTime:
            console.say("--time ran out before the suite was complete, so nothing was written")
            return UNPROVED
        outcomes = {}
        for index, program in enumerate(programs):
            own = plan.until(plan.clock.turn(len(programs) - index).end())
            outcomes[program.name] = defeat(program, tests, options.puzzle, own, PROGRAM_SECONDS)
    if isinstance(plan.clock.stopped_by, KeyboardInterrupt):
        raise KeyboardInterrupt
    files = {}
    for number, (name, input) in enumerate(tests.items()):
        texts = case_texts([result.grid for result in input], [result.answer for result in input], ".ans")
        for ending, text in texts.items():
            files[folder / ("sample" if name == SAMPLE else "secret") / f"{number:02}-{name}{ending}"] = text
    if others := in_the_way(files):
        raise UsageError(f"{others[0]} exists, so nothing was written; choose another folder")
    create(files)
    grids = counted(sum(map(len, tests.values())), "grid")
    console.write(f"Wrote {counted(len(tests), 'test')} of {grids} in all to {folder} (--seed {plan.seed}).\n")
    console.write("Both backends have proved every answer.\n")
    if left_out:
        console.write(f"Left out: {counted(left_out, 'grid')} that CP-SAT did not prove in time.\n")
    for name, outcome in outcomes.items():
        console.write(f"{harmless(name)}: {outcome or 'in doubt; give it a longer --time'}\n")
    return DONE if all(outcomes.values()) else UNPROVED
