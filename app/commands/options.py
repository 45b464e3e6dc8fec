"""How a command declares its arguments, and a quick way to read them."""

from collections.abc import Sequence
from getopt import GetoptError, gnu_getopt
from types import SimpleNamespace
from typing import Any

Options = SimpleNamespace  # what the user asked for, with an attribute for each argument


class Argument:
    """It takes what `ArgumentParser.add_argument` takes."""

    def __init__(self, *names: str, **settings: Any) -> None:
        self.names = names
        self.settings = settings
        self.attribute = names[-1].removeprefix("--").replace("-", "_")
        self.is_switch = settings.get("action") == "store_true"
        self.default: Any = settings.get("default", False if self.is_switch else None)


class Command:
    def __init__(self, summary: str, epilog: str, *arguments: Argument) -> None:
        self.summary = summary
        self.epilog = epilog
        self.arguments = arguments


def positive_number(text: str) -> float:
    try:
        if 0 < float(text) < float("inf"):
            return float(text)
    except ValueError:
        pass
    raise ValueError(f"expected a number above zero, not {text!r}")


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ValueError(f"expected a whole number above zero, not {text!r}")
    return int(text)


def read_quickly(command: Command, words: Sequence[str]) -> Options | None:
    """For a command that takes files and then long options. None leaves the help, or a complaint, to argparse.

    To load argparse takes longer than all the rest of a short run, apart from starting Python.
    """
    files, *named = command.arguments
    by_name = {argument.names[0]: argument for argument in named}
    spellings = [name[2:] if argument.is_switch else f"{name[2:]}=" for name, argument in by_name.items()]
    values = {argument.attribute: argument.default for argument in named}
    try:
        given, paths = gnu_getopt(list(words), "", spellings)
        for name, text in given:
            if text.startswith("-"):  # the value was forgotten, and this is the next option
                return None
            argument = by_name[name]
            values[argument.attribute] = True if argument.is_switch else argument.settings.get("type", str)(text)
    except GetoptError, ValueError:
        return None
    return Options(files=paths or files.default, **values)
