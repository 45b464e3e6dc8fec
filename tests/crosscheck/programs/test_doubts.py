"""A run that is slow, or is cut short, says no more than it has shown."""

import pytest

from campaigns import RIGHT, SPIN, against
from support import call, drawn, shell
from treadlight.crosscheck.programs import judging
from treadlight.puzzles.judge import input_text

EASY = "2 2\nSG\n..\n"


def against_one_maze(folder, script, *options):
    (folder / "easy.in").write_text(EASY)
    return call("crosscheck", "easy.in", "--against", shell(script), *options, cwd=folder)


@pytest.mark.slow
@pytest.mark.parametrize(("cold_runs", "opening"), [(5, "Accepted"), (0, "In doubt")])
def test_a_run_that_hangs_only_once_is_a_doubt_unless_it_was_among_the_first(cold_runs, opening, tmp_path, monkeypatch):
    monkeypatch.setattr(judging, "_COLD_RUNS", cold_runs)
    done = against_one_maze(tmp_path, f"mkdir once 2> /dev/null && {SPIN}; echo 1")
    assert done.stdout.startswith(opening), done.stdout


@pytest.mark.slow
def test_a_failure_on_the_rerun_of_a_stopped_input_counts(tmp_path):
    done = against_one_maze(tmp_path, f"mkdir once 2> /dev/null && {SPIN}; echo 7")
    assert done.stdout.startswith("Wrong answer"), done.stdout


@pytest.mark.slow
def test_a_slow_grid_whose_copies_pass_blames_no_one(tmp_path):
    script = f"{{ mkdir 1 || mkdir 2; }} 2> /dev/null && {SPIN}; {RIGHT}"
    done = against(tmp_path, shell(script), "--max-size", 2, "--timeout", 2, examples=1)
    assert done.stdout.startswith("Accepted"), done.stdout


@pytest.mark.slow
def test_a_slow_grid_is_a_doubt_if_no_whole_timeout_is_left(tmp_path):
    done = against(tmp_path, shell(SPIN), "--max-size", 2, "--timeout", 4, "--time", 3, examples=1)
    assert "A longer --time may show a hang" in done.stdout
    assert done.returncode == 3


def test_a_short_run_that_time_cuts_off_is_not_taken_for_a_hang(tmp_path, monkeypatch):
    monkeypatch.setattr("treadlight.crosscheck.programs.tally.SECONDS_TO_START", 10)
    done = against_one_maze(tmp_path, "sleep 600", "--time", 0.4)
    assert "time ran out before the check was finished" in done.stdout.lower()
    assert "hang" not in done.stdout
    assert done.returncode == 3


def test_a_grid_that_the_search_cannot_prove_in_time_is_left_out_and_said_to_be(tmp_path):
    (tmp_path / "hard.in").write_text(input_text([drawn("roses", "forks", 301, seed=1)]))
    done = call("crosscheck", "hard.in", "--against", "true", "--time-limit", 1e-6, cwd=tmp_path)
    assert "that the search did not prove in time" in done.stdout
    assert done.returncode == 3
