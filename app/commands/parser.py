"""argparse, set up for both commands: it prints their help, and refuses bad usage in one line."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

import treadlight
from treadlight.commands.console import BAD_INPUT, tell
from treadlight.commands.options import Command
from treadlight.search import backend


class Parser(argparse.ArgumentParser):
    def __init__(self, command: Command, **settings: Any) -> None:
        layout = partial(argparse.RawDescriptionHelpFormatter, max_help_position=28, width=100)
        super().__init__(description=command.summary, epilog=command.epilog, formatter_class=layout, **settings)
        for argument in command.arguments:
            action = self.add_argument(*argument.names, **argument.settings)
            if callable(action.type) and action.type is not int:
                action.type = partial(_converted, action.type)

    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {message} (see {self.prog} --help)\n")

    def _print_message(self, message: str, file: Any = None) -> None:
        if file is sys.stdout:  # argparse would hide a failure to print the help
            file.write(message)
        else:
            tell(message)

    def add_version(self) -> None:
        mode = "interpreted" if backend.__file__.endswith(".py") else "compiled"
        self.add_argument("--version", action="version", version=f"treadlight {treadlight.__version__} ({mode})")


def _converted(convert: Callable[[str], object], text: str) -> object:
    """argparse shows the words of its own kind of error, and of no other."""
    try:
        return convert(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(error) from None
