"""`treadlight suite`."""

import shlex
import signal
from types import SimpleNamespace

import pytest

from mistakes import FOLDER, MISTAKES, SLOW, command_for, puzzle_of, wrong_solution
from support import call, run, shell, start, wait_until
from treadlight import read, solve
from treadlight.commands import suite
from treadlight.crosscheck.clock import Clock
from treadlight.crosscheck.grids.edits import thawed
from treadlight.crosscheck.programs import campaign, confirmation
from treadlight.crosscheck.programs.building import program_for

ONE_PLOT = "awk '/P/ { print \"At most 0 rose(s) trampled.\"; count++ } END { if (count == %d) print 0 }'"


def make(folder, *options):
    return call("treadlight", "suite", *options, "-o", folder, "--seed", 1, cwd=folder.parent)


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.*")}


def verdicts(command, folder, timeout=10):
    program = program_for(command, timeout, 1024, None, Clock().end())
    for test in sorted(folder.rglob("*.in")):
        yield program.run(tuple(map(solve, read(test))), Clock().end()).verdict


def test_a_suite_is_legal_and_its_answers_are_right(tmp_path):
    assert make(tmp_path, "ice", "--max-size", 3).returncode == 0
    assert {test.parent.name for test in tmp_path.rglob("*.in")} == {"sample", "secret"}
    done = call("crosscheck", ".", "--judge-limits", "--against", command_for(FOLDER / "ice.py"), cwd=tmp_path)
    assert "found each right" in done.stdout
    assert done.returncode == 0


@pytest.mark.soak
@pytest.mark.parametrize("puzzle", ["ice", "roses"])
def test_a_default_suite_passes_the_example_and_defeats_every_fixture(puzzle, tmp_path):
    data = tmp_path / "data"
    assert make(data, puzzle).returncode == 0
    assert len(list(data.rglob("*.in"))) < 30
    assert (
        call("crosscheck", data, "--judge-limits", "--against", FOLDER / f"{puzzle}.py", cwd=tmp_path).returncode == 0
    )
    for mistake in (name for name in MISTAKES | SLOW if puzzle_of(name) == puzzle):
        found = verdicts(wrong_solution(mistake, tmp_path), data, timeout=2 if mistake in SLOW else 10)
        assert any(verdict != "accepted" for verdict in found), mistake


@pytest.mark.soak
def test_in_a_larger_edition_melting_changes_most_answers(tmp_path):
    assert make(tmp_path, "ice", "--max-size", 30).returncode == 0
    mazes = [maze for test in tmp_path.rglob("*.in") for maze in read(test)]
    assert max(maze.width for maze in mazes) == 30
    assert 2 * sum(solve(maze).value != solve(thawed(maze)).value for maze in mazes) > len(mazes)


def test_a_seed_repeats_and_no_file_is_overwritten(tmp_path):
    for name in "one", "two":
        make(tmp_path / name, "roses", "--max-size", 3)
    assert contents(tmp_path / "one") == contents(tmp_path / "two") != {}
    first, *others = sorted((tmp_path / "two").rglob("*.*"))
    first.write_text("edited by its owner")
    for file in others:
        file.unlink()
    done = make(tmp_path / "two", "roses", "--max-size", 3)
    assert list(contents(tmp_path / "two").values()) == [b"edited by its owner"]
    assert done.returncode == 2


def test_a_program_that_the_suite_passes_gets_a_test_of_its_own(tmp_path):
    rare = ONE_PLOT % 18
    done = make(tmp_path, "roses", "--max-size", 1, "--against", rare, "--against", "false")
    [test] = tmp_path.rglob("*defeats*.in")
    assert "false: run-time error on sample" in done.stdout
    assert done.returncode == 0
    assert run(*shlex.split(rare), stdin=test.read_text()).stdout != test.with_suffix(".ans").read_text()


def test_a_right_program_gets_no_test(tmp_path, monkeypatch):
    monkeypatch.setattr(suite, "PROGRAM_SECONDS", 0.5)
    done = make(tmp_path, "roses", "--max-size", 1, "--against", ONE_PLOT % 0)
    assert "not defeated" in done.stdout
    assert list(tmp_path.rglob("*defeats*")) == []
    assert done.returncode == 0


def test_too_little_time_writes_nothing(tmp_path):
    assert make(tmp_path, "ice", "--time", 1e-6).returncode == 3
    assert contents(tmp_path) == {}


def test_a_grid_that_cp_sat_does_not_prove_is_left_out_and_counted(tmp_path, monkeypatch):
    def opinion(grid, *_, **__):
        return SimpleNamespace(proved="R" not in str(grid))

    monkeypatch.setattr(confirmation, "second_opinion", opinion)
    done = make(tmp_path, "roses", "--max-size", 3)
    assert "that CP-SAT did not prove in time" in done.stdout
    assert {str(garden) for test in tmp_path.rglob("*.in") for garden in read(test)} == {"P", "...\n.P.\n..."}


@pytest.mark.slow
def test_a_program_that_only_a_further_test_would_defeat_is_told_of_if_the_suite_is_full(tmp_path, monkeypatch):
    make(tmp_path / "plain", "roses", "--max-size", 1)
    monkeypatch.setattr(campaign, "_MOST_TESTS", len(list(tmp_path.rglob("*.in"))))
    done = make(tmp_path / "full", "roses", "--max-size", 1, "--against", ONE_PLOT % 18)
    assert "for which the suite has no room" in done.stdout
    assert list(tmp_path.rglob("*defeats*")) == []


@pytest.mark.slow
def test_a_program_that_outlasts_the_time_is_in_doubt(tmp_path):
    done = make(tmp_path, "roses", "--max-size", 1, "--against", "sleep 600", "--time", 1)
    assert "sleep 600: in doubt" in done.stdout
    assert done.returncode == 3


@pytest.mark.slow
def test_ctrl_c_while_a_program_is_judged_writes_nothing(tmp_path):
    options = "--max-size", 1, "-o", "data", "--against", shell("touch started; sleep 600")
    with start("treadlight", "suite", "roses", *options, cwd=tmp_path) as process:
        wait_until((tmp_path / "started").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert not (tmp_path / "data").exists()
