"""The report of a campaign of backend against backend. The verdict comes first."""

from collections.abc import Callable
from dataclasses import dataclass

from treadlight.crosscheck.answer_files import AnswerCheck
from treadlight.crosscheck.backends.examination import Claim, Disagreement
from treadlight.crosscheck.backends.tally import PuzzleTally
from treadlight.puzzles.draft import counted
from treadlight.puzzles.judge import input_text
from treadlight.puzzles.result import Result
from treadlight.reports.common import Saved, answers_text, excerpt, listed, sentence, source_of, table


@dataclass
class DisagreementReport:
    at_fault: str | None  # a backend named by `--backend`, once the search and CP-SAT have both proved the answer
    property: str
    claims: list[dict[str, str]]
    opinions: dict[str, str]
    input: str
    fully_shrunk: bool
    saved: Saved

    def text(self, when: str) -> str:
        verdict = f"Wrong: {self.at_fault}" if self.at_fault else f"Disagreement: the property '{self.property}'"
        text = excerpt(f"{verdict} fails on this grid, found {when}", self.input.splitlines()[:-1])
        for claim in self.claims:
            tuning = "" if claim["tuning"] == "default" else f"tuning {claim['tuning']}"
            who = ", ".join(filter(None, [claim["backend"], tuning, claim["change"]]))
            text += listed(f"{who}: {claim['says']}".splitlines())
        for words in dict.fromkeys(self.opinions.values()):
            backends = ", ".join(backend for backend, theirs in self.opinions.items() if theirs == words)
            text += f"Asked afresh, {backends}: {words}\n"
        if not self.fully_shrunk:
            text += "Shrinking was cut short; the repeat command goes on with it.\n"
        return text + self.saved.text()


@dataclass
class BackendsReport:
    seed: int | None  # None for a check of files
    backends: tuple[str, ...]  # those that `proved_by_both` is about
    screened: int
    proved_by_both: int
    unproved: int
    puzzles: dict[str, PuzzleTally]
    answers: AnswerCheck | None
    disagreement: DisagreementReport | None
    doubts: list[str]

    def found_wrong(self) -> bool:
        return self.disagreement is not None or bool(self.answers and self.answers.faults)

    def is_in_doubt(self) -> bool:
        return bool(self.doubts)

    def show(self, write: Callable[[str], None]) -> None:
        if self.disagreement is not None:
            write(self.disagreement.text(f"after {counted(self.screened + 1, 'grid')}{source_of(self.seed)}"))
            write(answers_text(self.answers))
            return
        who = "both backends" if self.backends == ("search", "cpsat") else " and ".join(self.backends)
        proved = f"{counted(self.proved_by_both, 'grid')} that {who} proved{source_of(self.seed)}"
        if self.found_wrong():
            write(f"Wrong answer files, checked on {proved}.\n")
        elif self.doubts:
            write(f"In doubt, after {proved}.\n")
        else:
            write(f"No disagreement on {proved}.\n")
        write(listed([sentence(doubt) for doubt in self.doubts]) + answers_text(self.answers))
        if self.puzzles:
            write(f"\n{self._table()}")

    def _table(self) -> str:
        rows = [["distinct grids", "searched", "proved by both", "with planted answers", "longest side"]]
        for puzzle, tally in self.puzzles.items():
            searched, proved = sum(tally.screened.values()), sum(tally.proved_by_both.values())
            numbers = searched, proved, tally.properties["planted"], tally.longest_side
            rows.append([puzzle, *(f"{number:,}" for number in numbers)])
        return table(rows)


def disagreement_report(
    found: Disagreement, opinions: list[Result], named: tuple[str, ...], is_fully_shrunk: bool, saved: Saved
) -> DisagreementReport:
    proofs = {result.backend: result.value for result in opinions if result.proved}
    is_confirmed = {"search", "cpsat"} <= proofs.keys() and len(set(proofs.values())) == 1
    suspect = found.claims[-1].backend
    return DisagreementReport(
        at_fault=suspect if is_confirmed and suspect in named else None,
        property=found.property,
        claims=[_claim(claim) for claim in found.claims],
        opinions={result.backend: result.summary for result in opinions},
        input=input_text([found.grid]),
        fully_shrunk=is_fully_shrunk,
        saved=saved,
    )


def _claim(claim: Claim) -> dict[str, str]:
    if isinstance(claim.outcome, str):
        says = claim.outcome
    elif claim.outcome.moves:
        says = f"{claim.outcome.summary}, by the route {claim.outcome.moves}"
    else:
        says = claim.outcome.summary
    return {"backend": claim.backend, "tuning": claim.tuning, "change": claim.change, "says": says}
