"""`treadlight export`."""

import gc
from argparse import Namespace
from collections.abc import Callable

from ortools.sat.python.cp_model import CpModel

from treadlight.commands.console import DONE, UNPROVED, Console
from treadlight.commands.files import check_output, whole_file
from treadlight.models import plain
from treadlight.models.engines.cpsat import Proto
from treadlight.models.engines.linear import lp_text, mps_text
from treadlight.puzzles.attempt import MEGABYTE
from treadlight.puzzles.errors import UsageError

_WRITERS: dict[str, Callable[[Proto], str]] = {".mps": mps_text, ".lp": lp_text, ".pb.txt": str}
_BYTES_PER_CELL = 21_000  # to build and write; measured, rounded up


def run(options: Namespace, console: Console) -> int:
    suffix = next((suffix for suffix in _WRITERS if options.output.lower().endswith(suffix)), None)
    if suffix is None:
        raise UsageError(f"{options.output}: the name must end in one of {', '.join(_WRITERS)}")
    check_output(options.output, [options.file])
    grid = console.read_one(options.file, options.grid)
    if _BYTES_PER_CELL * len(grid.cells) > options.memory_limit * MEGABYTE:
        console.say(f"{options.file}: too large to model within the memory limit of {options.memory_limit:g} MB")
        return UNPROVED
    model = CpModel()
    model.name = grid.puzzle
    plain.forbid_cycles(plain.formulate(model, grid.rows))
    gc.collect()  # a networkx graph refers to itself, and writing needs its room
    with whole_file(options.output) as stream:
        stream.write(_WRITERS[suffix](model.proto).encode())
    return DONE
