"""`crosscheck` without `--against`."""

import time
from collections import Counter
from contextlib import suppress

from treadlight.commands.check import Check
from treadlight.commands.crosscheck import BACKEND_SECONDS
from treadlight.crosscheck.backends.campaign import Campaign
from treadlight.crosscheck.backends.examination import Examination
from treadlight.puzzles.attempt import NO_ROUTE, Limits
from treadlight.puzzles.grid import Grid
from treadlight.puzzles.judge import answer_line
from treadlight.puzzles.result import Result
from treadlight.reports.backends import agreement_report, disagreement_report, unfinished_telling_grids
from treadlight.reports.common import Report, Saved

_SECONDS_FOR_AN_OPINION = 1
_SECONDS_TO_CONFIRM = 5


def run(check: Check) -> Report:
    clock = check.plan.clock
    seconds = check.usual_seconds(BACKEND_SECONDS) - (time.monotonic() - check.began)
    campaign = Campaign(check.plan.until(clock.stage(seconds)))
    with clock.keeping_what_was_found():
        if check.answers:
            campaign.check_files(check.entries(check.answers), check.answers)
        else:
            campaign.check_drawn_grids(check.puzzles)
        if campaign.disagreement:
            campaign.disagreement.shrink()
    report = agreement_report(campaign, _doubts(campaign, check), check.seed, check.answers)
    if campaign.disagreement is None:
        return report
    found = campaign.disagreement.found
    opinions = _opinions(found.grid, check)
    saved = _save(found.grid, [_likeliest_answer(found, opinions)], check)
    return disagreement_report(report, campaign, opinions, saved)


def _doubts(campaign: Campaign, check: Check) -> list[str]:
    def with_advice(doubt: str, grid: Grid) -> str:
        return doubt if check.answers else f"{doubt}. {_save(grid, [], check).advice()}"

    doubts = check.stops()
    for result in campaign.unproved:
        doubt = f"on a grid of {result.grid.width}×{result.grid.height}, {result.backend} {result.limit}"
        doubts.append(with_advice(doubt, result.grid))
    if stuck := campaign.cut_off:
        doubt = f"a backend had been at one grid for {stuck.seconds:.1f} s when time ran out"
        doubts.append(with_advice(doubt, stuck.grid))
    if doubts or campaign.disagreement:
        return doubts
    if check.answers:
        if not campaign.is_finished:
            return ["time ran out before the check was finished"]
        return [] if campaign.tallies else ["the files hold no grid"]
    if not campaign.is_finished and len(campaign.seen) < campaign.telling_grids:
        doubts.append(unfinished_telling_grids(campaign))
    unchecked = [puzzle for puzzle in check.puzzles if not campaign.proved_by_both(puzzle)]
    return doubts + [f"no grid of --puzzle {puzzle} was proved by both backends" for puzzle in unchecked]


def _opinions(grid: Grid, check: Check) -> list[Result]:
    """After Ctrl-C, only the search is asked, since the others take a second to load."""
    seconds = {"search": _SECONDS_FOR_AN_OPINION, "cpsat": _SECONDS_TO_CONFIRM, "search-plain": _SECONDS_FOR_AN_OPINION}
    opinions = []
    for name in seconds:
        if name == "search" or not check.plan.clock.stopped_by:
            # A crash is what the disagreement is about.
            with check.plan.clock.keeping_what_was_found(), suppress(Exception):
                opinions.append(check.plan.solver(name).solve(grid, Limits(seconds[name])))
    return opinions


def _likeliest_answer(found: Examination, opinions: list[Result]) -> str:
    """What two backends have proved. Failing that, it is the best of the routes, all of which have been replayed."""
    proofs = Counter(result.high for result in opinions if result.proved)
    agreed = [value for value, backends in proofs.items() if backends > 1]
    best = min(agreed or [result.high for result in opinions + found.results], default=NO_ROUTE)
    return answer_line(found.grid, None if best == NO_ROUTE else best)


def _save(grid: Grid, answers: list[str], check: Check) -> Saved:
    return check.save([grid], answers, *(word for name in check.plan.named for word in ("--backend", name)))
