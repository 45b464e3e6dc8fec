"""`treadlight export`."""

import errno
import gc
from pathlib import Path
from tempfile import TemporaryDirectory

from ortools.sat.cp_model_pb2 import CpModelProto
from ortools.sat.python.cp_model import CpModel

from treadlight.commands.console import DONE, UNPROVED, Console
from treadlight.commands.files import check_output, whole_file
from treadlight.commands.options import Options
from treadlight.models import plain
from treadlight.models.engines.linear import linear_model, lp_text, mps_text
from treadlight.puzzles.attempt import MEGABYTE
from treadlight.puzzles.errors import UsageError
from treadlight.puzzles.grid import Grid

_SUFFIXES = ".mps", ".lp", ".pb.txt"
_BYTES_PER_CELL = 21_000  # to build and write; measured, rounded up


def run(options: Options, console: Console) -> int:
    suffix = next((suffix for suffix in _SUFFIXES if options.output.lower().endswith(suffix)), None)
    if suffix is None:
        raise UsageError(f"{options.output}: the name must end in one of {', '.join(_SUFFIXES)}")
    check_output(options.output, [options.file])
    grid = console.read_one(options.file, options.grid)
    if _BYTES_PER_CELL * len(grid.cells) > options.memory_limit * MEGABYTE:
        console.say(f"{options.file}: too large to model within the memory limit of {options.memory_limit:g} MB")
        return UNPROVED
    text = _text(grid, suffix)
    with whole_file(options.output) as stream:
        stream.write(text.encode())
    return DONE


def _text(grid: Grid, suffix: str) -> str:
    if suffix == ".pb.txt":
        return str(_model(grid).proto)
    linear = linear_model(_as_message(_model(grid)))
    gc.collect()  # the model and its graph refer to themselves, and writing needs their room
    return mps_text(linear) if suffix == ".mps" else lp_text(linear)


def _model(grid: Grid) -> CpModel:
    model = CpModel()
    model.name = grid.puzzle
    plain.forbid_cycles(plain.formulate(model, grid.rows))
    return model


def _as_message(model: CpModel) -> CpModelProto:
    """Its rows are read three times as fast as those of `model.proto`, which gives its bytes only to a file."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "model.pb")
        if not model.export_to_file(str(path)):
            raise OSError(errno.EIO, "the model could not be written", str(path))
        message: CpModelProto = CpModelProto.FromString(path.read_bytes())
    return message
