"""`crosscheck` without `--against`."""

import math
from contextlib import suppress

from treadlight.commands.checking import Check
from treadlight.crosscheck.backends.campaign import Campaign
from treadlight.crosscheck.backends.examination import Disagreement
from treadlight.crosscheck.claims import bounds_of
from treadlight.crosscheck.pool import Pool
from treadlight.puzzles.attempt import Limits
from treadlight.puzzles.judge import answer_line
from treadlight.puzzles.result import Result
from treadlight.reports.backends import BackendsReport, DisagreementReport, disagreement_report

_SECONDS_FOR_AN_OPINION = 1


def run(check: Check) -> BackendsReport:
    plan = check.plan
    pool = Pool(plan.jobs)
    campaign = Campaign(plan, pool)
    with check.keeping_what_was_found():
        with pool:
            if check.files:
                campaign.check_files(check.entries())
            else:
                campaign.check_drawn_grids(check.puzzles)
        campaign.shrink()
    found, doubts = campaign.disagreement, [*check.doubts, *campaign.doubts]
    for result in campaign.unproved:
        doubts.append(f"on a grid of {result.grid.width}×{result.grid.height}, {result.backend} {result.limit}")
        if not check.files and (path := check.saver.save([result.grid], answers=[]).path):
            doubts.append(f"that grid is saved as {path}")
    if not check.files and not found:
        unchecked = [puzzle.name for puzzle in check.puzzles if not campaign.proved_by_both(puzzle.name)]
        doubts += [f"no grid of --puzzle {puzzle} was proved by both backends" for puzzle in unchecked]
    elif not (campaign.tallies or found or doubts):
        doubts.append("the files hold no grid")
    backends = [(name, tally) for puzzle in campaign.tallies.values() for name, tally in puzzle.solvers.items()]
    return BackendsReport(
        seed=check.seed,
        backends=plan.provers,
        screened=sum(sum(tally.screened.values()) for tally in campaign.tallies.values()),
        proved_by_both=campaign.proved_by_both(),
        unproved=sum(tally.unproved for name, tally in backends if name in plan.provers),
        puzzles=dict(sorted(campaign.tallies.items())),
        answers=campaign.answers if check.files else None,
        disagreement=_saved(found, campaign.is_fully_shrunk, check) if found else None,
        doubts=doubts,
    )


def _saved(found: Disagreement, is_fully_shrunk: bool, check: Check) -> DisagreementReport:
    """The saved answer is the plain search's or, out of its reach, that of the best route that anyone gave."""
    opinions = []
    for solver in check.plan.search, check.plan.cpsat, check.plan.plain_search:
        with suppress(Exception):  # a crash is what the disagreement is about
            opinions.append(solver.solve(found.grid, Limits(_SECONDS_FOR_AN_OPINION)))
    claimed = [claim.outcome for claim in found.claims if isinstance(claim.outcome, Result) and not claim.change]
    plain = [result for result in opinions if result.backend == "search-plain" and result.proved]
    best = min((bounds_of(result)[1] for result in plain or opinions + claimed), default=math.inf)
    saved = check.saver.save([found.grid], [answer_line(found.grid, None if best == math.inf else int(best))])
    return disagreement_report(found, opinions, check.plan.named, is_fully_shrunk, saved)
