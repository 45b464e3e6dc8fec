"""From the options of `crosscheck` or `treadlight suite` to a campaign's plan."""

import math
import os
from contextlib import suppress
from pathlib import Path

from treadlight.backends import ready_solver, solver_named, tunings_for
from treadlight.commands.console import Console, fresh_seed
from treadlight.commands.options import Options
from treadlight.crosscheck.clock import Clock, OutOfTime
from treadlight.crosscheck.plan import Plan
from treadlight.puzzles.draft import MAX_SIDE
from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.judge import SMALLEST_SIDE


def plan_for(options: Options, began: float, time_limit: float, console: Console) -> Plan:
    """From the options that both commands have."""
    smallest = SMALLEST_SIDE[options.puzzle or "ice"]
    if options.max_size and not smallest <= options.max_size <= MAX_SIDE:
        raise UsageError(f"--max-size must be from {smallest} to {MAX_SIDE} for {options.puzzle or 'ice'}")
    clock = Clock(began + (options.time or math.inf), console.progress)
    seed = fresh_seed() if options.seed is None else options.seed
    return Plan(solver_named, tunings_for, seed, clock.end(), time_limit, max_size=options.max_size)


def crosscheck_plan(options: Options, began: float, console: Console) -> Plan:
    _refuse_bad_options(options)
    plan, named = plan_for(options, began, options.time_limit, console), tuple(dict.fromkeys(options.backend))
    for name in named:
        plan.clock.doing = f"loading {name}"
        with suppress(OutOfTime):  # the campaign will say that it checked nothing
            ready_solver(name, plan.deadline.check)
    is_all_ours = not options.against and not any(":" in name for name in named)
    jobs = options.jobs or (os.process_cpu_count() if is_all_ours else 1) or 1
    return plan._replace(memory_limit=options.memory_limit, examples=options.examples, jobs=jobs, named=named)


def _refuse_bad_options(options: Options) -> None:
    if options.against and not options.puzzle and not options.paths:
        raise UsageError("--against needs --puzzle ice or --puzzle roses, to know what the program solves")
    if options.against and options.backend:
        raise UsageError("--backend and --against are separate checks: give one of them")
    if options.judge_limits and not options.paths:
        raise UsageError("--judge-limits checks files, so it needs a PATH")
    if Path(options.out).is_file():
        raise UsageError(f"--out needs a folder, but {options.out} is a file")
