"""The report of one failure of someone's program."""

import sys

from treadlight.crosscheck.programs.investigation import Finding
from treadlight.crosscheck.programs.traces import last_words
from treadlight.crosscheck.programs.verdicts import Verdict, size_of, text_of
from treadlight.pictures.terminal import Terminal
from treadlight.puzzles.words import counted, harmless
from treadlight.reports.common import Saved, excerpt, sentence, source_of

_LARGEST_PICTURE = 25
_MOST_LINES_KEPT = 200


def failure_text(finding: Finding, program: str, seed: int | None, saved: Saved) -> str:
    run, mistake = finding.run, finding.mistake
    text = f"{run.verdict.capitalize()}: {harmless(program)}\n"
    if run.sanitizer:
        text += f"{harmless(run.sanitizer)}\n"
    found = f"Found after {counted(finding.grids_until_found, 'grid')}{source_of(seed)}"
    cut_short = "" if finding.fully_shrunk else ", and may shrink further"
    text += f"{sentence(run.detail)} {found}; the input is {size_of(run.input)}{cut_short}.\n\n"
    if len(run.input) > 2 and len({result.grid for result in run.input}) == 1:
        text += excerpt("Each grid of the input", text_of(run.input[:1]).splitlines()[:-1])
    else:
        text += excerpt("Input", text_of(run.input).splitlines())
    if run.verdict not in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT):
        text += excerpt("Expected", run.expected) + excerpt("Actual", run.lines)
    if not run.sanitizer and (errors := last_words(run.ending.errors)):
        text += excerpt("From its standard error", errors)
    if explanation := _explanation(finding):
        text += "".join(f"{harmless(line)}\n" for line in explanation) + "\n"
    if mistake and mistake.route and mistake.route.grid.side <= _LARGEST_PICTURE:
        text += "".join(Terminal(sys.stdout).lines(mistake.route, mistake.title, one_walker=True))
    return f"{text}{saved.text()}\n"


def failure_facts(finding: Finding, saved: Saved) -> dict[str, object]:
    run, mistake = finding.run, finding.mistake
    return {
        "verdict": run.verdict,
        "detail": run.detail,
        "sanitizer": run.sanitizer or None,
        "grids_until_found": finding.grids_until_found,
        "size": size_of(run.input),
        "fully_shrunk": finding.fully_shrunk,
        "input": text_of(run.input),
        "expected": run.expected,
        "actual": run.lines[:_MOST_LINES_KEPT],
        "errors": last_words(run.ending.errors),
        "explanation": _explanation(finding),
        "misread_rule": finding.misread.misreading.name if finding.misread else None,
        "moves": mistake.route.moves if mistake and mistake.route else None,
        "saved": saved,
    }


def _explanation(finding: Finding) -> list[str]:
    lines = [finding.hint, finding.mistake.words if finding.mistake else None]
    if finding.repeats_that_differed:
        runs = f"{finding.repeats_that_differed} of {counted(finding.repeats, 'repeated run')}"
        lines.append(f"it fails only sometimes: {runs} on the same input gave another verdict")
    if misread := finding.misread:
        lines.append(f"it answers as if {misread.misreading.belief}")
        lines.append(f"that gives its answer on all {misread.grids} small grids tried, {misread.telling} of them wrong")
    return [sentence(line) for line in lines if line]
