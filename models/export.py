"""Writes the public model in formats that other solvers read."""

from collections.abc import Callable

from ortools.sat.python.cp_model import CpModel

from treadlight.models import plain
from treadlight.models.engines.cpsat import Proto
from treadlight.models.engines.limits import claim
from treadlight.models.engines.linear import lp_text, mps_text
from treadlight.puzzles.attempt import Attempt
from treadlight.puzzles.grid import Grid

WRITERS: dict[str, Callable[[Proto], str]] = {".mps": mps_text, ".lp": lp_text, ".pb.txt": str}
_BYTES_PER_CELL = 15_000  # to build and write; measured, rounded up


def exported(grid: Grid, suffix: str, attempt: Attempt) -> str:
    claim(_BYTES_PER_CELL * len(grid.cells), attempt)
    model = CpModel()
    model.name = grid.puzzle
    plain.forbid_cycles(plain.formulate(model, grid.rows))
    return WRITERS[suffix](model.proto)
