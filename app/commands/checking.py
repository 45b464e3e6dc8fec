"""Runs one half of `crosscheck`, and turns its report into output and an exit status."""

import json

from treadlight.commands.check import Check
from treadlight.commands.console import BAD_INPUT, DONE, FOUND_WRONG, INTERRUPTED, UNPROVED, Console
from treadlight.commands.options import Options
from treadlight.puzzles.signals import import_whole
from treadlight.reports.common import Report


def run(options: Options, began: float, console: Console) -> int:
    check = Check(options, began, console)
    half = "check_programs" if options.against else "check_backends"
    report: Report = import_whole(f"treadlight.commands.{half}").run(check)
    status = DONE
    if isinstance(check.plan.clock.stopped_by, KeyboardInterrupt):
        status = INTERRUPTED
    elif report.is_wrong:
        status = FOUND_WRONG
    elif check.breaches or report.is_in_doubt:
        status = BAD_INPUT if check.breaches else UNPROVED
    if options.json:
        facts = {"status": status, **report.facts, "judge_limits": check.breaches if options.judge_limits else None}
        console.write(json.dumps(facts, default=vars) + "\n")
    else:
        is_legal = options.judge_limits and not check.breaches
        console.write(f"{report.text}The judge could send every file.\n" if is_legal else report.text)
    for file, breach in check.breaches.items():
        console.say(f"{file}: the judge could not send this: {breach}")
    return status
