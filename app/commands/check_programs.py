"""`crosscheck --against`."""

import math
import tempfile
import time
from pathlib import Path

from treadlight.commands import harness
from treadlight.commands.checking import Check
from treadlight.crosscheck.clock import Deadline, OutOfTime
from treadlight.crosscheck.distinct import Quota
from treadlight.crosscheck.pool import Pool, exit_cleanly_when_killed
from treadlight.crosscheck.programs.cover import defeating_tests
from treadlight.crosscheck.programs.follow_up import confirm
from treadlight.crosscheck.programs.hunt import hunt_each
from treadlight.crosscheck.programs.on_files import FileCheck
from treadlight.crosscheck.programs.record import Record
from treadlight.puzzles.draft import counted
from treadlight.puzzles.errors import UsageError
from treadlight.reports.programs import ProgramsReport, programs_report


def run(check: Check) -> ProgramsReport:
    exit_cleanly_when_killed()
    with tempfile.TemporaryDirectory(prefix="crosscheck-") as scratch, Pool(check.plan.jobs) as pool:
        return _check(check, pool, Path(scratch))


def _check(check: Check, pool: Pool, scratch: Path) -> ProgramsReport:
    options, plan = check.options, check.plan
    try:
        deadline = plan.deadline.overtime(math.inf)
        programs = harness.programs(options.against, options.timeout, options.max_memory, scratch, deadline)
    except OutOfTime:
        raise UsageError("--time ran out while the program was being built") from None
    records = [Record(program, Quota(None if check.files else plan.examples)) for program in programs]
    files = FileCheck(records, plan, pool)
    tests = []
    with check.keeping_what_was_found():
        if check.files:
            files.run(check.entries())
        else:
            hunt_each(records, check.puzzles[0], plan, pool)
        tests = defeating_tests(records, plan.deadline.overtime())
    for record in records if check.doubts else []:
        confirm(record, plan._replace(deadline=Deadline(time.monotonic(), is_firm=True)))
    if files.unproved:
        check.doubts.append(f"left out: {counted(files.unproved, 'grid')} that the search did not prove in time")
    if check.files and not (files.is_complete or check.doubts):
        check.doubts.append("time ran out before the check was finished")
    answers = files.answers if check.files else None
    return programs_report(records, tests, answers, check.seed, check.saver, check.doubts)
