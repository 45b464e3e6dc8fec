"""`crosscheck` without `--against`."""

from treadlight.commands.checking import Check
from treadlight.crosscheck.backends.campaign import Campaign
from treadlight.crosscheck.pool import Pool
from treadlight.reports.backends import BackendsReport, backends_report


def run(check: Check) -> BackendsReport:
    with Pool(check.plan.jobs) as pool, check.keeping_what_was_found():
        campaign = Campaign(check.plan, pool)
        if check.files:
            campaign.check_entries(check.entries())
        else:
            campaign.check_random_grids(check.puzzles)
    return backends_report(campaign, check.seed, check.saver, check.doubts)
