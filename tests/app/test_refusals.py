"""A command that cannot do as it was asked names the cause, and never passes a fault of ours off as a verdict."""

import os
import sys

import pytest

from support import ROOT, call, run
from treadlight.commands import solve
from treadlight.crosscheck.cases import create

MAZE = ROOT / "examples" / "ice.in"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"treadlight solve {MAZE} --time-limit soon", "expected a number above zero, not 'soon'"),
        (f"treadlight solve {MAZE} --workers 0", "expected a whole number above zero, not '0'"),
        (f"treadlight solve {MAZE} --svg --json", "--svg: expected one argument"),
        (f"treadlight export {MAZE} -o folder.lp", "folder.lp: Is a directory"),
        ("treadlight replay - -", "only one of FILE and MOVES"),
        ("treadlight suite ice -o notes.txt", "-o needs a folder, but notes.txt is a file"),
        ("crosscheck --puzzle ice --against notes.txt", "it is not a program, nor source in"),
        ("crosscheck --puzzle ice --against runnable", "write ./runnable"),
        ("crosscheck --puzzle ice --against ./runnable", "cannot start './runnable': Exec format error"),
    ],
)
def test_a_mistaken_command_is_refused_with_the_cause(command, cause, tmp_path):
    (tmp_path / "folder.lp").mkdir()
    (tmp_path / "notes.txt").touch()
    (tmp_path / "runnable").write_bytes(b"\0")
    (tmp_path / "runnable").chmod(0o755)
    done = call(*command.split(), cwd=tmp_path)
    assert cause in done.stderr
    assert done.stdout == ""
    assert done.returncode == 2


def test_an_output_that_may_not_be_written_is_refused_before_the_work(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # no file's mode holds back root
    done = call("treadlight", "solve", MAZE, "--svg", "route.svg", cwd=tmp_path)
    assert done.stderr == "treadlight: route.svg: Permission denied\n"
    assert done.stdout == ""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
def test_a_device_is_written_in_place_and_named_if_that_fails():
    assert call("treadlight", "solve", MAZE, "--svg", os.devnull).returncode == 0
    done = call("treadlight", "solve", MAZE, "--svg", "/dev/full")
    assert done.stderr == "treadlight: /dev/full: No space left on device\n"
    assert done.returncode == 2


def test_cases_are_written_all_or_none(tmp_path):
    (tmp_path / "b.in").symlink_to("nowhere")
    with pytest.raises(OSError, match=r"b\.in"):
        create({tmp_path / "a.in": b"1", tmp_path / "b.in": b"2"})
    assert [file.name for file in tmp_path.iterdir()] == ["b.in"]


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (ImportError("no ortools"), "a library could not be loaded: no ortools"),
        (KeyError("planted"), "stopped by a bug in treadlight:\nTraceback"),
    ],
)
def test_a_failure_of_ours_is_no_verdict(error, words, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr(solve, "run", fail)
    done = call("treadlight", "solve", MAZE)
    assert done.stderr.startswith(f"treadlight: {words}")
    assert done.returncode == 3


def test_the_package_runs_as_a_module():
    assert run(sys.executable, "-m", "treadlight", "solve", MAZE).stdout == "30\n"
