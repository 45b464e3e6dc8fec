"""The report of a campaign against other people's programs."""

import sys
from typing import Any

from treadlight.crosscheck.answer_files import AnswerCheck
from treadlight.crosscheck.programs.campaign import Judgement
from treadlight.crosscheck.programs.investigation import Finding
from treadlight.crosscheck.programs.traces import last_words
from treadlight.crosscheck.programs.verdicts import Verdict, size_of, text_of
from treadlight.pictures.facts import Scene, scene_of
from treadlight.pictures.terminal import Terminal
from treadlight.puzzles.attempt import MEGABYTE
from treadlight.puzzles.words import counted, harmless
from treadlight.reports.common import Report, Saved, answers_text, excerpt, sentence, source_of, table

type Facts = dict[str, Any]
type Saves = dict[Finding, Saved]

_LARGEST_PICTURE = 25
_MOST_LINES_KEPT = 200


def programs_report(
    judged: list[Judgement], saved: Saves, seed: int | None, answers: AnswerCheck | None, doubts: list[str]
) -> Report:
    """`doubts` are those of the whole check, which matter only to a program that has not failed."""
    programs = [_facts(one, saved, seed, doubts) for one in judged]
    pairs = sorted(zip(judged, programs, strict=True), key=lambda pair: not pair[0].failures)
    text = "".join(_text(one, facts, seed) for one, facts in pairs) + answers_text(answers)
    failed = sum(bool(one.failures) for one in judged)
    if len(programs) > 1 and seed is None:
        rows = [["processor time", *(harmless(program["program"]) for program in programs)]]
        for name in dict.fromkeys(name for program in programs for name in program["tests"]):
            tests = (program["tests"].get(name) for program in programs)
            rows.append([harmless(name), *(f"{t['verdict']} {t['seconds']:.2f} s" if t else "" for t in tests)])
        text += f"\n{table(rows)}\n"
    paths = {saved[finding].path for one in judged for finding in one.failures} - {None}
    if len(programs) > 1 and paths:
        tests_text = counted(len(paths), "saved test")
        text += f"{failed} of {len(programs)} programs failed. A set of {tests_text} defeats all that did.\n"
    is_in_doubt = any(program["verdict"] == "in doubt" for program in programs)
    facts = {"seed": seed, "programs": programs, "answers": answers}
    return Report(bool(failed or (answers and answers.faults)), is_in_doubt, facts, text)


def _facts(judged: Judgement, saved: Saves, seed: int | None, common_doubts: list[str]) -> Facts:
    program, tally, slowest = judged.program, judged.tally, judged.tally.slowest
    doubts = [f"{finding.doubt}. {saved[finding].advice()}" for finding in judged.doubts]
    if judged.failures:
        verdict: str = judged.failures[0].run.verdict
    else:
        doubts += dict.fromkeys(common_doubts)
        verdict = "in doubt" if doubts or not tally.answered else Verdict.ACCEPTED
    return {
        "program": program.name,
        "verdict": verdict,
        "grids": len(tally.answered),
        "runs": tally.runs,
        "sanitized_runs": tally.sanitized_runs if program.sanitized else None,
        "slowest_seconds": round(slowest.ending.seconds, 3) if slowest else None,
        "slowest_size": size_of(slowest.input) if slowest else None,
        "timeout": program.timeout,
        "peak_megabytes": round(tally.most_bytes / MEGABYTE, 1),
        "max_megabytes": program.megabytes,
        "failures": [_failure_facts(finding, saved[finding]) for finding in judged.failures],
        "doubts": doubts,
        "tests": {name: test for name, test in tally.tests.items() if name and seed is None},
    }


def _text(judged: Judgement, facts: Facts, seed: int | None) -> str:
    program, tally = judged.program, judged.tally
    name, doubts = harmless(program.name), "".join(f"{harmless(sentence(doubt))}\n" for doubt in facts["doubts"])
    if judged.failures:
        failures = zip(judged.failures, facts["failures"], strict=True)
        return "".join(_failure_text(*failure, name, seed) for failure in failures) + doubts
    if not tally.answered:
        return f"Not tested: no run of {name} had finished.\n{doubts}"
    text = f"Accepted: {name} was right on" if facts["verdict"] == Verdict.ACCEPTED else f"In doubt: {name} answered"
    text += f" {counted(facts['grids'], 'grid')} in {counted(tally.runs, 'run')}{source_of(seed)}.\n{doubts}"
    if tally.slowest:
        text += f"Its slowest input, {facts['slowest_size']}, took {facts['slowest_seconds']:.3f} s"
        text += f" of processor time; the limit is {program.timeout:g} s.\n"
        limit = f"{program.megabytes:,g} MB of heap" if program.overhead else f"{program.megabytes:,g} MB"
        text += f"Its peak memory was {facts['peak_megabytes']:,.0f} MB; the limit is {limit}.\n"
    if tally.sanitized_runs:
        text += f"A sanitized build found nothing in {counted(tally.sanitized_runs, 'run')}.\n"
    elif program.sanitized:
        text += "Its sanitized build checked no input: it was too slow, or could not run.\n"
    return text


def _failure_facts(finding: Finding, saved: Saved) -> Facts:
    run, mistake, misread = finding.run, finding.mistake, finding.misread
    lines = [finding.hint, mistake and mistake.words]
    if finding.repeats_that_differed:
        runs = f"{finding.repeats_that_differed} of {counted(finding.repeats, 'repeated run')}"
        lines.append(f"it fails only sometimes: {runs} on the same input gave another verdict")
    if misread:
        lines.append(f"it answers as if {misread.misreading.belief}")
        lines.append(f"that gives its answer on all {misread.grids} small grids tried, {misread.telling} of them wrong")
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
        "explanation": [sentence(line) for line in lines if line],
        "misread_rule": misread and misread.misreading.name,
        "moves": mistake and mistake.moves,
        "saved": saved,
    }


def _failure_text(finding: Finding, facts: Facts, program: str, seed: int | None) -> str:
    run, mistake = finding.run, finding.mistake
    text = f"{run.verdict.capitalize()}: {program}\n"
    if run.sanitizer:
        text += f"{harmless(run.sanitizer)}\n"
    found = f"Found after {counted(finding.grids_until_found, 'grid')}{source_of(seed)}"
    cut_short = "" if finding.fully_shrunk else ", and may shrink further"
    text += f"{sentence(run.detail)} {found}; the input is {facts['size']}{cut_short}.\n\n"
    if len(run.input) > 2 and len({result.grid for result in run.input}) == 1:
        text += excerpt("Each grid of the input", text_of(run.input[:1]).splitlines()[:-1])
    else:
        text += excerpt("Input", facts["input"].splitlines())
    if run.verdict not in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT):
        text += excerpt("Expected", run.expected) + excerpt("Actual", run.lines)
    if facts["errors"] and not run.sanitizer:
        text += excerpt("From its standard error", facts["errors"])
    if facts["explanation"]:
        text += "".join(f"{harmless(line)}\n" for line in facts["explanation"]) + "\n"
    right = run.input[run.first_difference]
    if mistake and mistake.moves and right.grid.side <= _LARGEST_PICTURE:
        scene = Scene(right.grid, mistake.title, mistake.moves) if mistake.title else scene_of(right)
        text += "".join(Terminal(sys.stdout).lines(scene, one_walker=True))
    return f"{text}{facts['saved'].text()}\n"
