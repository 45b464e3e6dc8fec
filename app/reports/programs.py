"""The report of a campaign against other people's programs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from treadlight.crosscheck.answer_files import AnswerCheck
from treadlight.crosscheck.programs.campaign import Outcome
from treadlight.crosscheck.programs.investigation import Finding
from treadlight.crosscheck.programs.verdicts import ACCEPTED, size_of
from treadlight.puzzles.attempt import MEGABYTE
from treadlight.puzzles.draft import counted
from treadlight.reports.common import Saved, answers_text, harmless, sentence, source_of, table
from treadlight.reports.failures import failure_json, failure_text

_IN_DOUBT = "in doubt"


@dataclass
class ProgramsReport:
    """Its fields are the JSON object's."""

    seed: int | None  # None for files
    programs: list[dict[str, Any]]
    answers: AnswerCheck | None

    def __init__(
        self,
        outcomes: list[Outcome],
        saved: dict[Finding, Saved],
        seed: int | None,
        answers: AnswerCheck | None,
        doubts: list[str],
    ) -> None:
        """`doubts` are those of the whole check, which matter only to a program that has not failed."""
        self.seed, self.answers, self._outcomes, self._saved = seed, answers, outcomes, saved
        self.programs = [self._json(outcome, doubts) for outcome in outcomes]

    def found_wrong(self) -> bool:
        return any(outcome.failures for outcome in self._outcomes) or bool(self.answers and self.answers.faults)

    def is_in_doubt(self) -> bool:
        return any(program["verdict"] == _IN_DOUBT for program in self.programs)

    def show(self, write: Callable[[str], None]) -> None:
        for outcome, facts in sorted(
            zip(self._outcomes, self.programs, strict=True), key=lambda pair: not pair[0].failures
        ):
            write(self._text(outcome, facts))
        write(answers_text(self.answers))
        if len(self.programs) == 1:
            return
        rows = [["processor time", *(harmless(program["program"]) for program in self.programs)]]
        for name in dict.fromkeys(name for program in self.programs for name in program["tests"]):
            tests = (program["tests"].get(name) for program in self.programs)
            rows.append([harmless(name), *(f"{t['verdict']} {t['seconds']:.2f} s" if t else "" for t in tests)])
        if rows[1:]:
            write(f"\n{table(rows)}\n")
        if paths := {self._saved[finding].path for outcome in self._outcomes for finding in outcome.failures} - {None}:
            score = f"{sum(bool(outcome.failures) for outcome in self._outcomes)} of {len(self.programs)}"
            write(f"{score} programs failed. A set of {counted(len(paths), 'saved test')} defeats all that did.\n")

    def _json(self, outcome: Outcome, common_doubts: list[str]) -> dict[str, Any]:
        program, tally, slowest = outcome.program, outcome.tally, outcome.tally.slowest
        doubts = [f"{finding.doubt}. To look into it: {self._saved[finding].repeat}" for finding in outcome.doubts]
        if outcome.failures:
            verdict = outcome.failures[0].run.verdict
        else:
            doubts += common_doubts
            verdict = _IN_DOUBT if doubts or not tally.answered else ACCEPTED
        tests = {name: {"verdict": test[0], "seconds": round(test[1], 3)} for name, test in tally.tests.items()}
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
            "failures": [failure_json(finding, self._saved[finding]) for finding in outcome.failures],
            "doubts": doubts,
            "tests": tests if self.seed is None else {},
        }

    def _text(self, outcome: Outcome, facts: dict[str, Any]) -> str:
        program, tally = outcome.program, outcome.tally
        name, doubts = harmless(program.name), "".join(f"{harmless(sentence(doubt))}\n" for doubt in facts["doubts"])
        if outcome.failures:
            return "".join(failure_text(each, name, self.seed, self._saved[each]) for each in outcome.failures) + doubts
        if not tally.answered:
            return f"Not tested: no run of {name} had finished.\n{doubts}"
        text = f"Accepted: {name} was right on" if facts["verdict"] == ACCEPTED else f"In doubt: {name} answered"
        text += f" {counted(facts['grids'], 'grid')} in {counted(tally.runs, 'run')}{source_of(self.seed)}.\n{doubts}"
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
