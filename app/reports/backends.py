"""The report of a campaign of backend against backend. The verdict comes first."""

import math
from typing import Any

from treadlight.crosscheck.answer_files import AnswerCheck
from treadlight.crosscheck.backends.campaign import Campaign
from treadlight.crosscheck.backends.disagreement import Disagreement
from treadlight.crosscheck.backends.examination import Claim
from treadlight.crosscheck.backends.tally import PuzzleTally
from treadlight.puzzles.judge import input_text
from treadlight.puzzles.result import Result
from treadlight.puzzles.words import counted, listed
from treadlight.reports.common import Report, Saved, answers_text, excerpt, sentence, source_of, table


def agreement_report(campaign: Campaign, doubts: list[str], seed: int | None, answers: AnswerCheck | None) -> Report:
    provers, tallies = campaign.plan.provers, dict(sorted(campaign.tallies.items()))
    solvers = [counts for tally in tallies.values() for name, counts in tally.solvers.items() if name in provers]
    facts = {
        "seed": seed,
        "backends": provers,
        "screened": len(campaign.seen),
        "proved_by_both": campaign.proved_by_both(),
        "telling_grids": campaign.telling_grids,
        "unproved": sum(counts["unproved"] for counts in solvers),
        "puzzles": tallies,
        "answers": answers,
        "disagreement": None,
        "doubts": doubts,
    }
    is_wrong = bool(answers and answers.faults)
    verdict = "In doubt, after" if doubts else "No disagreement on"
    if is_wrong:
        verdict = "Wrong answer files, checked on"
    who = "both backends" if provers == ("search", "cpsat") else " and ".join(provers)
    text = f"{verdict} {counted(campaign.proved_by_both(), 'grid')} that {who} proved{source_of(seed)}.\n"
    text += listed([sentence(doubt) for doubt in doubts]) + answers_text(answers)
    if campaign.is_finished and len(campaign.seen) < campaign.telling_grids:
        text += f"That is only {len(campaign.seen)} of the {campaign.telling_grids} telling grids, which come first.\n"
    twins = [] if campaign.plan.named else ["search-plain", "cpsat-plain"]
    rows = [["distinct grids", "searched", "proved by both", *(f"by {name}" for name in twins), "longest side"]]
    rows += [[puzzle, *(f"{number:,}" for number in _counts(tally, twins))] for puzzle, tally in tallies.items()]
    return Report(is_wrong, bool(doubts), facts, f"{text}\n{table(rows)}" if tallies else text)


def _counts(tally: PuzzleTally, twins: list[str]) -> list[float]:
    by_twins = (tally.solvers.get(name, {}).get("proved", 0) for name in twins)
    return [sum(tally.screened.values()), sum(tally.proved_by_both.values()), *by_twins, tally.longest_side]


def unfinished_telling_grids(campaign: Campaign) -> str:
    done, wanted = len(campaign.seen), campaign.telling_grids
    words = f"--time ran out after {done} of the {wanted} telling grids, which show most mistakes"
    if not done:
        return words
    seconds = campaign.seconds / done * wanted / campaign.plan.jobs
    return f"{words}. All of them would take about {math.ceil(seconds)} s, besides starting"


def disagreement_report(report: Report, campaign: Campaign, opinions: list[Result], saved: Saved) -> Report:
    """A backend named by `--backend` is at fault only once the search and CP-SAT have both proved the answer."""
    disagreement = campaign.disagreement
    assert disagreement is not None
    found = disagreement.found
    proofs = {result.backend: result.value for result in opinions if result.proved}
    is_confirmed = {"search", "cpsat"} <= proofs.keys() and len(set(proofs.values())) == 1
    suspect = found.at_odds[-1].backend
    facts: dict[str, Any] = {
        "at_fault": suspect if is_confirmed and suspect in campaign.plan.named else None,
        "property": found.properties[-1] if found.properties else "replay",
        "claims": list(map(_claim, found.at_odds)),
        "opinions": {result.backend: result.summary for result in opinions},
        "input": input_text([found.grid]),
        "size_shrunk": disagreement.is_size_shrunk,
        "fully_shrunk": disagreement.is_fully_shrunk,
        "only_sometimes": disagreement.is_erratic,
        "saved": saved,
    }
    verdict = f"Wrong: {suspect}" if facts["at_fault"] else f"Disagreement: the property '{facts['property']}'"
    when = f"after {counted(len(campaign.seen) + 1, 'grid')}{source_of(report.facts['seed'])}"
    text = excerpt(f"{verdict} fails on this grid, found {when}", facts["input"].splitlines()[:-1])
    for claim in facts["claims"]:
        tuning = "" if claim["tuning"] == "default" else f"tuning {claim['tuning']}"
        who = ", ".join(filter(None, [claim["backend"], tuning, claim["change"]]))
        text += listed(f"{who}: {claim['says']}".splitlines())
    for words in dict.fromkeys(result.summary for result in opinions):
        text += f"Asked afresh, {', '.join(one.backend for one in opinions if one.summary == words)}: {words}\n"
    if disagreement.is_erratic:
        text += "It fails only sometimes: on this same grid, it has also been right.\n"
    text += _how_far_shrunk(disagreement, suspect) + saved.text() + answers_text(report.facts["answers"])
    return Report(True, False, report.facts | {"disagreement": facts}, text)


def _how_far_shrunk(disagreement: Disagreement, suspect: str) -> str:
    if disagreement.is_fully_shrunk:
        return ""
    if disagreement.is_too_slow_to_clear:
        return f"The grid's size is shrunk. It keeps spare obstacles, since {suspect} is much slower without them.\n"
    if disagreement.is_size_shrunk:
        return "The grid's size is shrunk. It may keep spare obstacles; the repeat command goes on clearing them.\n"
    return "Shrinking was cut short; the repeat command goes on with it.\n"


def _claim(claim: Claim) -> dict[str, str]:
    says = claim.outcome
    if isinstance(says, Result):
        says = f"{says.summary}, by the route {says.moves}" if says.moves else says.summary
    return {"backend": claim.backend, "tuning": claim.tuning, "change": claim.change, "says": says}
