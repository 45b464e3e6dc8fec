"""`treadlight export`."""

from treadlight.commands.console import DONE, UNPROVED, Console
from treadlight.commands.files import check_output, whole_file
from treadlight.commands.options import Options
from treadlight.models.engines.linear import LinearModel
from treadlight.models.export import exported
from treadlight.puzzles.attempt import MEGABYTE
from treadlight.puzzles.errors import UsageError

_WRITERS = {".mps": LinearModel.mps_text, ".lp": LinearModel.lp_text, ".pb.txt": LinearModel.cp_sat_text}
_BYTES_PER_CELL = 16_000  # to build and write; measured, rounded up


def run(options: Options, console: Console) -> int:
    suffix = next((suffix for suffix in _WRITERS if options.output.lower().endswith(suffix)), None)
    if suffix is None:
        raise UsageError(f"{options.output}: the name must end in one of {', '.join(_WRITERS)}")
    check_output(options.output, [options.file])
    grid = console.read_one(options.file, options.grid)
    if _BYTES_PER_CELL * len(grid.cells) > options.memory_limit * MEGABYTE:
        console.say(f"{options.file}: too large to model within the memory limit of {options.memory_limit:g} MB")
        return UNPROVED
    text = _WRITERS[suffix](exported(grid))
    with whole_file(options.output) as stream:
        stream.write(text.encode())
    return DONE
