"""Runs HiGHS and SCIP in a process of their own, which can be killed, since OR-Tools cannot interrupt HiGHS."""

from treadlight.models.engines.calls import Outcome, count_call, unexplained_stop
from treadlight.models.engines.cpsat import Proto
from treadlight.processes.child import Ended, Service, child_within
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.errors import LimitReached

_GRACE_SECONDS = 0.5  # past the time limit, for the solver to hand over the best that it has


def minimise(solver: str, proto: Proto, attempt: Attempt) -> Outcome:
    """`solver` is `HiGHS` or `SCIP`. Each runs with its stock parameters, but for a gap of zero."""
    limits, began = attempt.limits, attempt.seconds()
    # A process cannot change its number of threads, or where the solvers' logs go.
    service = Service("treadlight.models.engines.mip_process:solver", (limits.workers or 1, limits.log), limits.log)
    try:
        with child_within(service, attempt) as child:
            request = solver, str(proto), limits.seconds - attempt.seconds()
            reply: tuple[Outcome, str, float] = child.ask_within(attempt, *request, grace=_GRACE_SECONDS)
    except (Ended, LimitReached) as stop:
        count_call(attempt, len(proto.variables), len(proto.constraints), attempt.seconds() - began)
        if isinstance(stop, Ended):
            return Outcome(stopped_by=LimitReached(f"{solver}'s process ended, with the status {stop.status}"))
        return Outcome(stopped_by=stop)
    outcome, status, seconds = reply
    count_call(attempt, len(proto.variables), len(proto.constraints), seconds)
    if outcome.bound >= outcome.value:
        return outcome
    is_late = attempt.seconds() >= limits.seconds
    return outcome._replace(stopped_by=attempt.out_of_time() if is_late else unexplained_stop(solver, status))
