"""Exact, cross-checked solvers for Ice Maze (AOJ 0247) and Be Wary of Roses (UVa 10798).

>>> import treadlight
>>> treadlight.solve(treadlight.IceMaze(["SXXG", ".XX."])).moves
'EEE'
"""

from treadlight.api import build_model, generate, parse, read, replay, solve
from treadlight.puzzles.errors import BackendError, InputError, RouteError
from treadlight.puzzles.grid import Grid, IceMaze, RoseGarden
from treadlight.puzzles.result import Result

__version__ = "0.4.0"
__all__ = [
    "BackendError",
    "Grid",
    "IceMaze",
    "InputError",
    "Result",
    "RoseGarden",
    "RouteError",
    "build_model",
    "generate",
    "parse",
    "read",
    "replay",
    "solve",
]


def _repr_svg_(shown: Grid | Result) -> str:
    from treadlight.pictures.svg import svg_text  # only a notebook asks for this

    return svg_text(shown)


# Set here, since the puzzles know nothing of pictures.
Grid._repr_svg_ = Result._repr_svg_ = _repr_svg_  # type: ignore[attr-defined]

# Compiling drops docstrings, so what `help()` shows for the compiled classes is set here.
Grid.__doc__ = "An immutable, hashable grid, with `puzzle`, `width`, `height` and `rows`. A notebook draws it."
IceMaze.__doc__ = """IceMaze(rows): a maze of `.` plain, `#` mountain, `X` ice, a start `S` and a goal `G`.

`rows` is a list of strings. Raises `InputError` if they do not make a maze."""
RoseGarden.__doc__ = """RoseGarden(rows): a square of odd side, of `.` bare, `R` rose and `P` at the centre.

`rows` is a list of strings. Raises `InputError` if they do not make a garden."""
Result.__doc__ = """What a backend found for a grid. In a notebook it displays as a picture.

status   `optimal`, `infeasible`, `feasible` (a route without a proof) or `unknown`
value    the route's steps, or its worst walker's roses; None without a route
bound    the proved lower bound; None where infeasible
moves    the route in the letters `NESW`; None without a route
seconds  the time taken, replay included
stats    `labels` for the search; else `variables`, `rows`, `solver_calls` and `solver_seconds`
proved   whether the status is `optimal` or `infeasible`
answer   the line that the judge expects, or `unknown`
summary  what is known of the answer, in words
limit    what stopped the proof, in words; None if nothing did
objective  for a model from `build_model`, the value of its objective at the route; else None
grid, puzzle, backend

`as_dict()` gives the keys of `treadlight solve --json`."""
