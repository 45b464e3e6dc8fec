import json
import os
import pty
import re
import signal
import subprocess
import time

import pytest

from support import ENVIRONMENT, call, drawn, hard_garden, run, slow, start
from treadlight import IceMaze, solve
from treadlight.puzzles.judge import grid_text

MIXED = "4 2\nSXXG\n.XX.\n3\n...\n.PR\n...\n3 1\nSXG\n0 0\n"
EASY = "2 1\nSG\n"


def hard(backend):
    """A grid that takes this backend minutes."""
    if backend == "search":
        return grid_text(hard_garden())
    return grid_text(drawn("roses", "forks", 151 if backend.endswith("-plain") else 301, seed=1))


def test_the_output_is_the_judge_s(backend, tmp_path):
    (tmp_path / "first.in").write_text(EASY)
    done = call("treadlight", "solve", f"--backend={backend}", tmp_path / "first.in", "-", stdin=MIXED)
    assert done.stdout == "1\n3\nAt most 1 rose(s) trampled.\n-1\n"
    assert done.stderr == ""
    assert done.returncode == 0


def test_json_is_one_object_to_a_line(backend):
    done = call("treadlight", "solve", "--backend", backend, "--json", stdin=MIXED)
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert first.pop("seconds") >= 0
    assert first.pop("stats").keys() == solve(IceMaze(["SG"]), backend).stats.keys()
    assert first == {"puzzle": "ice", "backend": backend, "status": "optimal", "value": 3, "bound": 3, "moves": "EEE"}
    assert (second["puzzle"], second["value"]) == ("roses", 1)
    assert [third[key] for key in ("status", "value", "bound", "moves")] == ["infeasible", None, None, None]


def test_bad_input_comes_after_the_earlier_answers(backend):
    done = call("treadlight", "solve", "--backend", backend, stdin=EASY + "2 1\nS\n")
    assert done.stdout == "1\n"
    assert done.returncode == 2
    assert done.stderr.startswith("treadlight: <stdin>:4: the row is too short")


@pytest.mark.parametrize("arguments", ["", "solve --backend x", "solve --time-limit 0", "solve absent.in", "solve ."])
def test_bad_usage_is_one_line(arguments):
    done = call("treadlight", *arguments.split())
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1
    assert done.returncode == 2


def test_text_after_the_end_marker_gets_a_note():
    done = call("treadlight", "solve", stdin=MIXED + EASY)
    assert len(done.stdout.splitlines()) == 3
    assert done.returncode == 0
    assert "<stdin>:11: ignored" in done.stderr


def test_a_missing_command_is_suggested():
    done = call("treadlight", "--backend=cpsat", "my maze.in")
    assert "try treadlight solve --backend=cpsat 'my maze.in'" in done.stderr
    assert done.returncode == 2


@pytest.mark.parametrize(("limit", "words"), [("--time-limit=1e-6", "time"), ("--memory-limit=0.1", "memory")])
def test_a_limit_prints_unknown_and_the_next_grid_is_still_tried(backend, limit, words):
    garden = grid_text(drawn("roses", "forks", 201, seed=1))
    done = call("treadlight", "solve", "--backend", backend, limit, stdin=garden * 2)
    assert done.stdout == "unknown\nunknown\n"
    assert done.returncode == 3
    assert re.search(f"grid 2: .* the {words} limit", done.stderr)
    assert "at least" in done.stderr


@pytest.mark.parametrize("backend", ["search", "cpsat", slow("highs"), "search-plain"])
def test_ctrl_c_stops_a_solve_and_keeps_earlier_answers(backend):
    with start("treadlight", "solve", "--backend", backend) as process:
        process.stdin.write((EASY + hard(backend)).encode())
        process.stdin.flush()
        assert process.stdout.readline() == b"1\n"
        time.sleep(0.3)  # any moment must do, since the input stays open
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read() == b""


def test_answers_come_as_grids_do_and_ctrl_c_works_between_them():
    with start("treadlight", "solve") as process:
        process.stdin.write(EASY.encode())
        process.stdin.flush()
        assert process.stdout.readline() == b"1\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "many.in").write_text(EASY * 200_000)
    done = run("sh", "-c", "treadlight solve many.in | head -1", cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("1\n", "")


def test_a_long_run_shows_progress_on_a_terminal(tmp_path):
    (tmp_path / "mine.py").write_text("def stalls(grid):\n    while True: pass")
    ours, theirs = pty.openpty()
    command = ["treadlight", "solve", "--backend=mine:stalls", "--time-limit=1"]
    subprocess.run(command, input=EASY.encode(), stdout=theirs, stderr=theirs, env=ENVIRONMENT, cwd=tmp_path)
    assert re.search(rb"grid 1: \d+ s, the answer is at least", os.read(ours, 1 << 16))
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("command", ["treadlight", "crosscheck"])
def test_the_version_says_how_the_search_runs(command):
    assert call(command, "--version").stdout.endswith(("(compiled)\n", "(interpreted)\n"))
