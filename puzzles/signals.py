"""Ctrl-C and kills. Never compiled: Python runs signal handlers only while it interprets something."""

import importlib
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import ModuleType

_stops: list[BaseException] = []  # all that signals have raised
_swallowed: list[BaseException] = []  # one of them, if it was raised where Python discards exceptions


def stop_asked() -> BaseException | None:
    """What the first signal raised, whatever became of that exception."""
    return _stops[0] if _stops else None


def let_ctrl_c_through() -> None:
    """Call this from a compiled loop, and a pending `KeyboardInterrupt` is raised here."""
    if _swallowed:
        raise _swallowed.pop()


@contextmanager
def stopping_on(*numbers: int) -> Iterator[None]:
    """Each of these signals raises an exception, which is also kept. A finalizer or a library may swallow it."""

    def stop(number: int, _: object) -> None:
        _stops.append(KeyboardInterrupt() if number == signal.SIGINT else SystemExit(128 + number))
        raise _stops[-1]

    def keep(discarded: sys.UnraisableHookArgs) -> None:
        if discarded.exc_value in _stops:
            _swallowed[:] = _stops[-1:]
        else:
            usual_hook(discarded)

    usual_hook, sys.unraisablehook = sys.unraisablehook, keep
    with ExitStack() as undo:
        undo.callback(setattr, sys, "unraisablehook", usual_hook)
        for number in numbers:
            if signal.getsignal(number) != signal.SIG_IGN:
                with suppress(ValueError):  # only the main thread hears signals
                    undo.callback(signal.signal, number, signal.signal(number, stop))
        yield


def forget_stops() -> None:
    _stops.clear()
    _swallowed.clear()


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """Ctrl-C is obeyed only when the block ends."""
    handler, presses = signal.getsignal(signal.SIGINT), []
    with ExitStack() as afterwards:
        if callable(handler):
            with suppress(ValueError):  # only the main thread hears it
                signal.signal(signal.SIGINT, lambda *press: presses.append(press))
                afterwards.callback(lambda: presses and handler(*presses[0]))
                afterwards.callback(signal.signal, signal.SIGINT, handler)
        yield


def import_whole(name: str) -> ModuleType:
    """Import a module, and only then obey Ctrl-C. Native libraries turn it into an `ImportError`, or swallow it."""
    if name in sys.modules:
        return importlib.import_module(name)
    with ctrl_c_held():
        return importlib.import_module(name)
