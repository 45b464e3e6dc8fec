"""Helpers that tests in several folders share."""

import io
import os
import shlex
import subprocess
import sys
import time
from contextlib import chdir, contextmanager
from importlib import import_module, invalidate_caches
from pathlib import Path
from random import Random
from unittest.mock import patch

import psutil
import pytest

from checkout import ROOT
from treadlight.backends import solver_named
from treadlight.crosscheck.grids.edits import TERRAIN, painted
from treadlight.crosscheck.grids.families import FAMILIES, fitting_size
from treadlight.processes import child

TRAPS = ROOT / "tests" / "traps"
BIN = Path(sys.executable).parent
ENVIRONMENT = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "COLUMNS": "100"}


def run(*words, stdin=b"", cwd=None, env=None):
    """Run one of the installed commands, as a user would."""
    done = subprocess.run(
        [str(word) for word in words],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env=ENVIRONMENT | (env or {}),
        timeout=100,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def call(command, *words, stdin="", cwd="."):
    """Like `run`, but in this process, which is much quicker. For tests in which the process is not the point."""
    main = import_module(f"treadlight.commands.{command}").main
    streams = {"stdin": io.TextIOWrapper(io.BytesIO(stdin.encode())), "stdout": io.StringIO(), "stderr": io.StringIO()}
    if command == "crosscheck":  # unless the test asks for workers, each of which would start its own HiGHS
        words = "--jobs=1", *words
    with (
        chdir(cwd),
        patch.multiple(sys, path=[*sys.path], **streams),
        patch.dict(os.environ, COLUMNS="100"),
        patch("gc.freeze"),
    ):
        status = main([str(word) for word in words])
    return subprocess.CompletedProcess(words, status, streams["stdout"].getvalue(), streams["stderr"].getvalue())


@contextmanager
def own_module(folder, source):
    """A user's module, `mine`, which this process forgets afterwards."""
    (folder / "mine.py").write_text(source)
    invalidate_caches()
    try:
        yield
    finally:
        sys.modules.pop("mine", None)
        solver_named.cache_clear()
        child.end_all()


@contextmanager
def start(*words, cwd=None):
    pipe = subprocess.PIPE
    words = [str(word) for word in words]
    with subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, cwd=cwd, env=ENVIRONMENT) as process:
        try:
            yield process
        finally:
            process.kill()


def drawn(puzzle, family, size, seed=0):
    return FAMILIES[puzzle][family].draw(Random(seed), size)


def random_grids(puzzle, count, sizes):
    """Seeded grids from every family, each with a few cells repainted."""
    rng = Random(f"{puzzle} {sizes}")
    families = list(FAMILIES[puzzle].values())
    for _ in range(count):
        grid = rng.choice(families).draw(rng, fitting_size(puzzle, rng.choice(sizes)))
        for _ in range(rng.randrange(8)):
            cell = grid.cell_at(rng.randrange(grid.height), rng.randrange(grid.width))
            grid = painted(grid, [cell], rng.choice(TERRAIN[puzzle]))
        yield grid


def hard_garden():
    """Neither backend proves this in ten seconds."""
    return drawn("roses", "forks", 1001, seed=1)


def shell(script):
    return shlex.join(["sh", "-c", script])


def python(source):
    return shlex.join([sys.executable, "-S", "-c", source])


def with_preamble(preamble, command="crosscheck"):
    """The words that run one of our commands after some Python of the test's own."""
    return [
        sys.executable,
        "-c",
        f"{preamble}\nfrom treadlight.commands.{command} import main\nraise SystemExit(main())",
    ]


def wait_until(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.01)
    raise AssertionError("it never happened")


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, processes))


def slow(*values):
    """A case that `make test` leaves to `make test-slow`."""
    return pytest.param(*values, marks=pytest.mark.slow)
