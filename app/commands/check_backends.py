"""`crosscheck` without `--against`."""

from contextlib import suppress

from treadlight.commands.checking import Check
from treadlight.crosscheck.backends.campaign import Campaign
from treadlight.puzzles.attempt import NO_ROUTE, Limits
from treadlight.puzzles.judge import answer_line
from treadlight.reports.backends import agreement_report, disagreement_report
from treadlight.reports.common import Report

_SECONDS_FOR_AN_OPINION = 1


def run(check: Check) -> Report:
    campaign = Campaign(check.plan)
    with check.plan.deadline.keeping_what_was_found():
        if check.answers:
            campaign.check_files(check.entries(check.answers), check.answers)
        else:
            campaign.check_drawn_grids(check.puzzles)
        if campaign.disagreement:
            campaign.shrink(campaign.disagreement)
    found, doubts = campaign.disagreement, campaign.doubts
    doubts += check.stops()
    for result in campaign.unproved:
        doubts.append(f"on a grid of {result.grid.width}×{result.grid.height}, {result.backend} {result.limit}")
        if not check.answers and (path := check.save([result.grid], answers=[]).path):
            doubts.append(f"that grid is saved as {path}")
    if not check.answers and not found:
        unchecked = [puzzle for puzzle in check.puzzles if not campaign.proved_by_both(puzzle)]
        doubts += [f"no grid of --puzzle {puzzle} was proved by both backends" for puzzle in unchecked]
    elif not (campaign.tallies or found or doubts):
        doubts.append("the files hold no grid")
    report = agreement_report(campaign, check.seed, check.answers)
    if found is None:
        return report
    opinions = []
    for name in "search", "cpsat", "search-plain":
        with suppress(Exception):  # a crash is what the disagreement is about
            opinions.append(check.plan.solver(name).solve(found.grid, Limits(_SECONDS_FOR_AN_OPINION)))
    # Every route has been replayed, so the best that anyone gave is the likeliest answer, after the plain search's.
    plain = [result for result in opinions if result.backend == "search-plain" and result.proved]
    best = min((result.high for result in plain or opinions + found.results), default=NO_ROUTE)
    options = (word for name in check.plan.named for word in ("--backend", name))
    saved = check.save([found.grid], [answer_line(found.grid, None if best == NO_ROUTE else best)], *options)
    return disagreement_report(report, campaign, opinions, saved)
