"""The report of a campaign against other people's programs."""

from typing import Any

from treadlight.crosscheck.answer_files import AnswerCheck
from treadlight.crosscheck.programs.campaign import Judgement
from treadlight.crosscheck.programs.investigation import Finding
from treadlight.crosscheck.programs.verdicts import Verdict, size_of
from treadlight.puzzles.attempt import MEGABYTE
from treadlight.puzzles.words import counted, harmless
from treadlight.reports.common import Report, Saved, answers_text, sentence, source_of, table
from treadlight.reports.failures import failure_facts, failure_text

Facts = dict[str, Any]


def programs_report(
    judged: list[Judgement],
    saved: dict[Finding, Saved],
    seed: int | None,
    answers: AnswerCheck | None,
    doubts: list[str],
) -> Report:
    """`doubts` are those of the whole check, which matter only to a program that has not failed."""
    programs = [_facts(one, saved, seed, doubts) for one in judged]
    pairs = sorted(zip(judged, programs, strict=True), key=lambda pair: not pair[0].failures)
    text = "".join(_text(one, facts, saved, seed) for one, facts in pairs) + answers_text(answers)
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


def _facts(judged: Judgement, saved: dict[Finding, Saved], seed: int | None, common_doubts: list[str]) -> Facts:
    program, tally, slowest = judged.program, judged.tally, judged.tally.slowest
    doubts = [f"{finding.doubt}. To look into it: {saved[finding].repeat}" for finding in judged.doubts]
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
        "failures": [failure_facts(finding, saved[finding]) for finding in judged.failures],
        "doubts": doubts,
        "tests": {name: test for name, test in tally.tests.items() if name and seed is None},
    }


def _text(judged: Judgement, facts: Facts, saved: dict[Finding, Saved], seed: int | None) -> str:
    program, tally = judged.program, judged.tally
    name, doubts = harmless(program.name), "".join(f"{harmless(sentence(doubt))}\n" for doubt in facts["doubts"])
    if judged.failures:
        return "".join(failure_text(finding, name, seed, saved[finding]) for finding in judged.failures) + doubts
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
