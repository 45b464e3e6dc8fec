"""`crosscheck --against`."""

import math
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from treadlight.commands.checking import Check
from treadlight.crosscheck.clock import Deadline, OutOfTime
from treadlight.crosscheck.programs.building import program_for
from treadlight.crosscheck.programs.campaign import judgement_of, share_inputs
from treadlight.crosscheck.programs.confirmation import tests_in_files
from treadlight.crosscheck.programs.inputs import drawn_inputs
from treadlight.crosscheck.programs.verdicts import Program
from treadlight.puzzles.errors import UsageError
from treadlight.reports.common import Report
from treadlight.reports.programs import programs_report


def run(check: Check) -> Report:
    options, plan, answers, doubts = check.options, check.plan, check.answers, list[str]()
    with built(options.against, options.timeout, options.max_memory, plan.deadline) as programs:
        files, judged = [], []
        with plan.deadline.keeping_what_was_found():
            files = tests_in_files(check.entries(answers), answers, doubts, plan) if answers else []
        usual_share = plan.deadline.remaining() / len(programs)
        for index, program in enumerate(programs):
            # A program that fails early leaves its time to the others, if the user set the end.
            own = plan._replace(deadline=plan.deadline.share(1 / (len(programs) - index)).overtime(usual_share))
            tests = iter(files) if answers else drawn_inputs(options.puzzle, own)
            judged.append(judgement_of(program, tests, own, every_test=bool(answers) and len(programs) > 1))
        with plan.deadline.keeping_what_was_found():
            share_inputs(judged, plan.deadline.overtime())
    doubts += check.stops()
    if answers and not doubts and not all(one.tally.is_complete for one in judged):
        doubts.append("time ran out before the check was finished")
    saved = {}
    for program, _, failures, in_doubt in judged:
        for finding in failures + in_doubt:
            grids = [result.grid for result in finding.run.input]
            saved[finding] = check.save(grids, finding.run.expected, "--against", program.name)
    return programs_report(judged, saved, check.seed, answers, doubts)


@contextmanager
def built(names: list[str], timeout: float, megabytes: float, deadline: Deadline) -> Iterator[list[Program]]:
    """They live in a scratch folder. A kill or a hang-up now unwinds, so that it goes, with all that is running."""

    def unwind(number: int, _: object) -> None:
        deadline.progress.stopped_by = SystemExit(128 + number)  # kept, since Hypothesis may take it for a failure
        raise deadline.progress.stopped_by

    for number in (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, unwind)
    with tempfile.TemporaryDirectory(prefix="treadlight-") as scratch:
        try:
            deadline = deadline.overtime(math.inf)
            programs = [program_for(name, timeout, megabytes, Path(scratch), deadline) for name in dict.fromkeys(names)]
        except OutOfTime:
            raise UsageError("--time ran out while the program was being built") from None
        yield programs
    if isinstance(deadline.progress.stopped_by, SystemExit):
        raise deadline.progress.stopped_by
