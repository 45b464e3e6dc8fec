"""What can go wrong with a grid, a route or a run."""


class InputError(ValueError):
    """Text that is not a grid. The message gives the place and the cause."""


class RouteError(ValueError):
    """A route that breaks a rule. The message names the move and the rule."""


class BackendError(RuntimeError):
    """A backend made a claim that cannot be true. This is a bug in treadlight."""


class FunctionError(Exception):
    """A user's function, run as a backend, raised an exception or gave an illegal route. That is its `__cause__`."""


class LimitReached(Exception):
    """Stops a backend at its time or memory limit."""


class UsageError(ValueError):
    """A request that cannot be carried out as it stands. The message says what to change."""
