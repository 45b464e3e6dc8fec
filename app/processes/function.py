"""Loads and calls a user's function. In a command, this is all of ours that shares its process."""

import importlib
import os
import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib.machinery import PathFinder, SourceFileLoader
from importlib.util import find_spec
from operator import attrgetter
from types import ModuleType

from treadlight.puzzles.errors import FunctionError, LimitReached, RouteError, UsageError
from treadlight.puzzles.grid import Grid

type Function = Callable[[Grid], str | None]


def guarded(name: str) -> Function:
    """The function, with whatever it raises turned into words, since its own exceptions may not cross a pipe."""
    return partial(_call, loaded(name))


def loaded(name: str) -> Function:
    """`name` is MODULE:FUNCTION."""
    module, _, attribute = name.partition(":")
    try:
        function: Function = attrgetter(attribute)(_imported(module.removesuffix(".py")))
    except (Exception, SystemExit) as error:
        raise UsageError(f"cannot load the backend {name}: {_traceback(error)}") from None
    if not callable(function):
        raise UsageError(f"cannot load the backend {name}: it is not a function")
    return function


def checked_moves(moves: object) -> str | None:
    if moves is not None and not isinstance(moves, str):
        raise RouteError(f"it is {moves!r:.60}, not a string of the letters NESW")
    return moves and "".join(moves)  # a subclass could not cross a pipe


def _imported(name: str) -> ModuleType:
    """The current folder is searched first. Afterwards it comes last, so that it hides no library that loads later."""
    folder = os.getcwd()
    local = PathFinder.find_spec(name, [folder]) if name.isidentifier() else None
    library = find_spec(name) if local and local.origin and name != "__main__" else None
    if local and local.origin and library and library.origin != local.origin:
        sys.path.append(folder)
        return _beside_its_namesake(name, local.origin)
    sys.path.insert(0, folder)
    try:
        return importlib.import_module(name)
    finally:
        if folder in sys.path:
            sys.path.remove(folder)
        sys.path.append(folder)


def _beside_its_namesake(name: str, file: str) -> ModuleType:
    """A file such as `select.py` gets another name, since libraries need the real `select`."""
    loader = SourceFileLoader(f"your_{name}", file)
    if loader.name not in sys.modules:
        sys.modules[loader.name] = module = ModuleType(loader.name)
        module.__file__ = file
        loader.exec_module(module)
    return sys.modules[loader.name]


def _call(function: Function, grid: Grid) -> str | None:
    try:
        moves = function(grid)
    except MemoryError:
        raise LimitReached("ran out of memory") from None
    except BaseException as error:
        raise FunctionError(f"it raised an exception:\n{_traceback(error)}") from None
    return checked_moves(moves)


def _traceback(error: BaseException) -> str:
    """Only the frames of the user's own code."""
    report = traceback.TracebackException.from_exception(error)
    ours = __file__, importlib.__file__, "<frozen"
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    return "".join(report.format()).rstrip()
