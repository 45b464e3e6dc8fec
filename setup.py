"""Compiles the hot modules with mypyc. Without a C compiler, the same source runs interpreted."""

import shutil
import sys
import tomllib
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

COMPILED = [
    "puzzles/*.py",
    "search/**/*.py",
    "crosscheck/grids/families/*.py",
    "crosscheck/grids/edits.py",
    "app/commands/answers.py",
]
INTERPRETED = {"__init__.py", "errors.py", "plain.py", "signals.py", "streams.py"}
STAGE = Path("build/stage")
FOLDERS = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["package-dir"]
PACKAGES = {folder: package.split(".") for package, folder in FOLDERS.items()}


def staged_sources() -> list[str]:
    """Copy the sources to the paths they are imported from, since mypyc names modules by path."""
    shutil.rmtree(STAGE, ignore_errors=True)
    compiled = []
    for source in sorted(path for pattern in COMPILED for path in Path().glob(pattern)):
        module = Path(*PACKAGES[source.parts[0]], *source.parts[1:])
        (STAGE / module).parent.mkdir(parents=True, exist_ok=True)
        for package in module.parents[:-1]:
            (STAGE / package / "__init__.py").touch()
        shutil.copy(source, STAGE / module)
        if source.name not in INTERPRETED:
            compiled.append(str(STAGE / module))
    return compiled


class BuildWithoutLeftovers(build):
    """Keeps an earlier build's extensions, which are slow to make, but none of its other files."""

    def run(self) -> None:
        wanted = {Path(output) for output in self.get_finalized_command("build_ext").get_outputs()}
        for file in Path(self.build_lib).rglob("*.*"):
            if file.is_file() and file not in wanted:
                file.unlink()
        super().run()


class BuildAllOrNothing(build_ext):
    """Stops at the first failure: a module's stub is of no use without the library behind it."""

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"treadlight will run interpreted: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []


# An editable installation runs interpreted, since extensions beside the source would hide every later edit.
extensions = []
if not any("editable" in word or word == "develop" for word in sys.argv):
    extensions = mypycify(["--cache-dir=build/mypy", *staged_sources()], group_name="treadlight.native")
for extension in extensions:
    # Bounds checks make even a three-line method look too long to inline, and soon use up GCC's allowance for it.
    inlining = "-finline-limit=1500", "--param=inline-unit-growth=100"
    extension.extra_compile_args = [*extension.extra_compile_args, *inlining]
setup(ext_modules=extensions, cmdclass={"build": BuildWithoutLeftovers, "build_ext": BuildAllOrNothing})
