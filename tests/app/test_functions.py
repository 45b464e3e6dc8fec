"""A user's own function as a backend."""

import json
import signal
import sys

import psutil
import pytest

from support import have_ended, run, start, wait_until
from treadlight import IceMaze, RouteError, solve

MAZE = IceMaze(["SXXG", ".XX."])
TEXT = "4 2\nSXXG\n.XX.\n"
EASY = "2 1\nSG\n"
MINE = """
import ctypes, multiprocessing, os, subprocess, sys
print("loading")
number = 3

def east(grid):
    print("thinking")
    os.write(1, b"natively\\n")
    return "E" * (grid.width - 1)

def detour(grid):
    return "SNEEE"

def divides(grid):
    return 1 / 0

def opens(grid):
    return open("absent.txt")

def exits(grid):
    sys.exit(0)

def vanishes(grid):
    os._exit(0)

def aborts(grid):
    os.abort()

def is_killed(grid):
    os.kill(os.getpid(), 9)

def asks_for_too_much(grid):
    raise MemoryError

def forks(grid):
    os.system("true &")  # an orphan, which ends first
    if os.fork():
        os.wait()
    return east(grid)

def segfaults(grid):
    ctypes.string_at(0)

def melts(grid):
    return "ESENE"

def counts(grid):
    return 3

def dawdles(grid):
    while grid.height > 1:
        try:
            sum(range(1000))
        except BaseException:
            pass
    return "E"

def hangs_natively(grid):
    if grid.height > 1:
        subprocess.Popen(["sleep", "600"], start_new_session=True)
        open("hanging", "w").close()
        ctypes.PyDLL(None).sleep(600)
    return "E"

def hoards(grid):
    held = [b"x" * 10**7 for _ in range(100 if grid.height > 1 else 0)]
    return "E"

def hoards_briefly(grid):
    held = b"x" * (6 * 10**7 if grid.height > 1 else 0)
    return "E"

def hoards_in_a_child(grid):
    if grid.height > 1:
        subprocess.run([sys.executable, "-c", "import time; held = b'x' * 10**8; time.sleep(600)"])
    return "E"

def wanders(grid):
    os.chdir("/")
    assert (sys.stdin.read(), "hypothesis" in sys.modules) == ("", False)
    with multiprocessing.Pool(1) as pool:
        return pool.apply(east, [grid])

log = open("log.txt", "a")

def logs(grid):
    log.write(f"{os.getpid()}\\n")
    return east(grid)
"""


@pytest.fixture
def treadlight(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    return lambda *words, stdin=TEXT, env=None: run("treadlight", *words, stdin=stdin, cwd=tmp_path, env=env)


def test_its_route_is_replayed_and_its_claim_reported():
    result = solve(MAZE, backend=lambda grid: "SNEEE")
    assert result.status == "optimal"
    assert result.value == 5
    assert result.bound == 5
    assert result.moves == "SNEEE"
    assert result.stats == {}
    assert solve(MAZE, backend=lambda grid: None).status == "infeasible"


@pytest.mark.parametrize(
    ("function", "error"),
    [(lambda grid: 1 / 0, ZeroDivisionError), (lambda grid: "ESENE", RouteError), (lambda grid: 3, RouteError)],
)
def test_python_gets_its_own_exception_or_the_broken_rule(function, error):
    with pytest.raises(error):
        solve(MAZE, backend=function)


def test_from_python_a_name_is_called_in_the_same_process(tmp_path, monkeypatch):
    (tmp_path / "here.py").write_text("def divides(grid): return 1 / 0")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])
    with pytest.raises(ZeroDivisionError):
        solve(MAZE, backend="here:divides")


def test_from_python_the_time_limit_stops_python_code():
    def dawdles(grid):
        while True:
            pass

    assert solve(MAZE, backend=dawdles, time_limit=0.1).limit == "reached the time limit of 0.1 s"


@pytest.mark.parametrize("name", ["mine:east", "mine.py:east"])
def test_it_is_found_in_the_current_folder_and_what_it_prints_is_kept_apart(name, treadlight):
    done = treadlight("solve", "--backend", name, "--json")
    assert done.stderr == "loading\nthinking\nnatively\n"
    assert json.loads(done.stdout).items() >= {"backend": name, "value": 3}.items()


@pytest.mark.parametrize("module", ["select", "queue", "treadlight"])
def test_its_module_may_share_a_name_with_a_library(module, treadlight, tmp_path):
    source = f"import {module}, concurrent.futures.thread\ndef east(grid): return 'EEE'"
    (tmp_path / f"{module}.py").write_text(source)
    done = treadlight("solve", "--backend", f"{module}:east")
    assert done.stdout == "3\n", done.stderr


def test_it_may_change_folder_read_its_input_and_start_a_pool(treadlight, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    done = treadlight("solve", "--backend=mine:wanders", stdin=TEXT + EASY, env={"TMPDIR": str(scratch)})
    assert done.stdout == "3\n1\n", done.stderr
    assert list(scratch.iterdir()) == []


def test_it_is_started_once_and_gets_to_close_its_files(treadlight, tmp_path):
    assert treadlight("solve", "--backend=mine:logs", stdin=TEXT * 3).returncode == 0
    [process] = set(calls := (tmp_path / "log.txt").read_text().split())
    assert len(calls) == 3
    assert not psutil.pid_exists(int(process))
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize("command", [["solve"], ["compare", "-"]])
@pytest.mark.parametrize(
    ("function", "cause"),
    [
        ("divides", "return 1 / 0"),
        ("opens", "FileNotFoundError"),
        ("exits", "SystemExit"),
        ("vanishes", "exited with status 0"),
        ("aborts", "signal 6"),
        ("segfaults", "signal 11"),
        ("melts", "move 3 breaks a block"),
        ("counts", "it is 3, not a string"),
    ],
)
def test_a_crash_or_an_illegal_route_is_a_finding(command, function, cause, treadlight):
    done = treadlight(*command, f"--backend=mine:{function}")
    assert done.returncode == 1, done.stderr
    assert f"grid 1: mine:{function}: " in done.stderr
    assert cause in done.stderr
    assert "bug in treadlight" not in done.stderr
    assert "function.py" not in done.stderr


@pytest.mark.parametrize(
    ("function", "cause"), [("is_killed", "gave no answer, as"), ("asks_for_too_much", "ran out of memory")]
)
def test_what_the_machine_may_have_done_to_it_is_no_finding(function, cause, treadlight):
    done = treadlight("solve", f"--backend=mine:{function}")
    assert cause in done.stderr
    assert done.returncode == 3


def test_a_fork_that_returns_too_gives_no_second_answer(treadlight):
    assert treadlight("solve", "--backend=mine:forks", stdin=TEXT + EASY).stdout == "3\n1\n"


@pytest.mark.parametrize(("name", "cause"), [("absent:f", "No module named"), ("math:pi", "not a function")])
def test_from_python_a_name_that_cannot_be_loaded_is_refused(name, cause, monkeypatch):
    monkeypatch.setattr("sys.path", [*sys.path])
    with pytest.raises(ValueError, match=cause):
        solve(MAZE, backend=name)


def test_compare_tests_the_claim_that_its_route_is_optimal(treadlight):
    done = treadlight("compare", "-", "--backend=search", "--backend=mine:detour")
    assert done.returncode == 1
    assert "search: the answer is 3; mine:detour: the answer is 5" in done.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent:f", "No module named 'absent'"),
        ("mine:absent", "no attribute"),
        ("mine:number", "not a function"),
        ("fatal:f", "signal 6"),
    ],
)
def test_a_name_that_cannot_be_loaded_is_refused_with_the_cause(name, cause, treadlight, tmp_path):
    (tmp_path / "fatal.py").write_text("import os; os.abort()")
    done = treadlight("solve", "--backend", name)
    assert cause in done.stderr
    assert done.stdout == ""
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("function", "option", "limit"),
    [
        ("dawdles", "--time-limit=0.2", "time limit of 0.2 s"),
        ("hangs_natively", "--time-limit=0.2", "time limit of 0.2 s"),
        ("hoards", "--memory-limit=50", "memory limit of 50 MB"),
        ("hoards_briefly", "--memory-limit=50", "memory limit of 50 MB"),
        ("hoards_in_a_child", "--memory-limit=50", "memory limit of 50 MB"),
    ],
)
def test_a_limit_stops_it_and_the_next_grid_is_still_solved(function, option, limit, treadlight):
    done = treadlight("solve", f"--backend=mine:{function}", option, stdin=TEXT + EASY)
    assert f"grid 1: reached the {limit}" in done.stderr
    assert done.stdout == "unknown\n1\n"
    assert done.returncode == 3


@pytest.mark.parametrize("command", ["treadlight solve", "crosscheck"])
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_it_ends_with_the_command_and_so_do_its_children(command, ending, status, tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "one.in").write_text(TEXT)
    with start(*command.split(), "one.in", "--backend=mine:hangs_natively", cwd=tmp_path) as process:
        wait_until((tmp_path / "hanging").exists)
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(ending)
        assert process.wait() == status
        if ending == signal.SIGINT:
            assert have_ended(family)
            assert b"Wrong" not in process.stdout.read()
        wait_until(lambda: have_ended(family))
