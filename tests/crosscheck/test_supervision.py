"""Nothing stalls or outlives a campaign."""

import multiprocessing
import os
import pty
import re
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from functools import partial
from operator import call

import psutil
import pytest

from campaigns import COUNT, RIGHT, SOLVE
from support import ENVIRONMENT, TRAPS, have_ended, run, shell, start, wait_until, with_preamble
from treadlight.crosscheck import workers
from treadlight.crosscheck.clock import Clock, WorkerLost
from treadlight.crosscheck.workers import parallel_map
from treadlight.puzzles.signals import stopping_on

HANGS_LATER = shell(f"{COUNT}; [ $mazes -gt 21 ] && mkdir asleep && exec sleep 600; {SOLVE}")


def family_of(process):
    return psutil.Process(process.pid).children(recursive=True)


def is_sleep(process):
    with suppress(psutil.NoSuchProcess):
        return process.name() == "sleep"


@contextmanager
def start_a_hunt(folder, jobs):
    options = "--against", HANGS_LATER, "--timeout", 500, "--time", 500, "--max-size", 4, "--jobs", jobs
    with start("crosscheck", "--puzzle", "ice", *options, cwd=folder) as process:
        wait_until((folder / "asleep").exists)
        yield process


def stubborn():
    while True:
        with suppress(BaseException):
            time.sleep(0.1)


def test_even_workers_that_swallow_every_exception_are_stopped():
    with parallel_map(call, [int, stubborn, stubborn], 2, Clock().end()) as values:
        started = multiprocessing.active_children()
        assert next(values) == 0
    assert (len(started), [worker for worker in started if worker.is_alive()]) == (2, [])


def test_a_dead_worker_is_reported_after_the_tasks_before_it():
    with parallel_map(call, [int, partial(os._exit, 1), *[int] * 9], 2, Clock().end()) as values:
        assert next(values) == 0
        with pytest.raises(WorkerLost, match="a worker died"):
            next(values)


def test_a_worker_that_is_stuck_past_the_deadline_is_given_up(monkeypatch):
    monkeypatch.setattr(workers, "_LOOKS_PAST_THE_DEADLINE", 1)
    with (
        parallel_map(call, [stubborn], 2, Clock(0).end()) as values,
        pytest.raises(WorkerLost, match="stopped answering"),
    ):
        next(values)


def test_large_tasks_and_values_block_no_one_and_an_exception_comes_in_its_turn():
    texts = [bytes([number]) * 1_000_000 for number in range(20)]
    with parallel_map(bytes, [*texts, "no encoding"], 2, Clock().end()) as values:
        assert [next(values) for _ in texts] == texts
        with pytest.raises(TypeError):
            next(values)


@pytest.mark.parametrize(
    ("ending", "jobs"), [(signal.SIGTERM, 1), (signal.SIGHUP, 2), (signal.SIGKILL, 2), (signal.SIGINT, 2)]
)
def test_workers_and_programs_end_with_the_campaign(ending, jobs, tmp_path):
    with start_a_hunt(tmp_path, jobs) as process:
        family = family_of(process)
        process.send_signal(ending)
        report, errors = process.communicate(timeout=60)
    assert errors == b""
    assert process.returncode == (-ending if ending == signal.SIGKILL else 128 + ending)
    assert b"Accepted" not in report
    wait_until(lambda: have_ended(family))


@pytest.mark.parametrize("generation", [1, 2, 3], ids=["its supervisor", "that one's keeper", "its worker"])
def test_a_program_ends_with_whatever_was_watching_it(generation, tmp_path):
    with start_a_hunt(tmp_path, 2) as process:
        programs = wait_until(lambda: [child for child in family_of(process) if is_sleep(child)])
        for program in programs:
            program.parents()[generation - 1].kill()
        report, _ = process.communicate(timeout=60)
    assert b"died" in report
    assert process.returncode == 3
    wait_until(lambda: have_ended(programs))


@pytest.mark.slow
@pytest.mark.parametrize("whole_family", [False, True])
def test_a_pause_longer_than_the_timeout_blames_no_one(whole_family, tmp_path):
    command = shell(f"mkdir once 2> /dev/null && sleep 0.5; {RIGHT}")
    options = "--against", command, "--timeout", 0.5, "--examples", 3, "--max-size", 3
    with start("crosscheck", "--puzzle", "ice", *options, cwd=tmp_path) as process:
        wait_until((tmp_path / "once").exists)
        paused = [psutil.Process(process.pid), *(family_of(process) if whole_family else [])]
        for number, seconds in (signal.SIGSTOP, 3), (signal.SIGCONT, 0):
            for member in paused if seconds else reversed(paused):
                with suppress(psutil.NoSuchProcess):
                    member.send_signal(number)
            time.sleep(seconds)
        report, _ = process.communicate(timeout=60)
    assert report.startswith(b"Accepted")
    assert process.returncode == 0


def interrupted_by(script, folder):
    """`$campaign` is the process to interrupt."""
    words = with_preamble("import os; os.environ['campaign'] = str(os.getpid())")
    done = run(*words, "--puzzle", "ice", "--against", shell(script), cwd=folder)
    assert done.stderr == ""
    assert done.returncode == 130
    assert list((folder / "failures").glob("*.in"))
    return done.stdout


def test_ctrl_c_keeps_the_best_failure(tmp_path):
    report = interrupted_by("mkdir once || { kill -INT $campaign; exec sleep 600; }; echo 0", tmp_path)
    assert report.startswith("Wrong answer")
    assert "may shrink further" in report


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_campaign_while_hypothesis_shrinks(ending, tmp_path):
    (tmp_path / "one.in").write_text("4 4\nS..X\n.#..\n..X.\n...G\n")
    script = f"mkdir once || {{ mkdir twice && kill -{ending:d} $campaign && exec sleep 600; }}; echo 0"
    words = with_preamble("import os; os.environ['campaign'] = str(os.getpid())")
    done = run(*words, "one.in", "--against", shell(script), cwd=tmp_path)
    assert done.stderr == ""
    assert done.returncode == 128 + ending


def test_a_kill_that_could_not_be_repeated_is_neither_blamed_nor_cleared(tmp_path):
    report = interrupted_by("mkdir once && kill -KILL $$; kill -INT $campaign; exec sleep 600", tmp_path)
    assert "there was no time to repeat it" in report


def test_progress_moves_during_one_long_run(tmp_path):
    ours, theirs = pty.openpty()
    command = ["crosscheck", "--puzzle", "ice", "--against", "sleep 600", "--timeout", "500"]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=ENVIRONMENT, cwd=tmp_path) as process:
        os.close(theirs)
        shown = b""
        while len(set(re.findall(rb"(\d+) s: ", shown))) < 2:
            shown += os.read(ours, 1 << 16)
        assert process.poll() is None
        process.terminate()
    os.close(ours)


def test_only_against_needs_posix(tmp_path):
    no_posix = with_preamble("import os, signal; del signal.SIGHUP, signal.SIGKILL, os.killpg, os.wait4")
    assert run(*no_posix, "--backend=cpsat", "--examples=1", "--jobs=1", cwd=tmp_path).returncode == 0
    done = run(*no_posix, "--puzzle", "ice", "--against", "true", cwd=tmp_path)
    assert "POSIX" in done.stderr
    assert done.returncode == 2


@pytest.mark.parametrize(
    "words", [["crosscheck"], ["treadlight", "solve", "--backend=cpsat", TRAPS / "ice-refreezes.in"]]
)
def test_ctrl_c_counts_even_where_python_discards_it(words):
    preamble = """
import gc, signal
def press(*_):
    if getattr(signal.getsignal(signal.SIGINT), "__name__", "") == "stop":
        gc.callbacks.remove(press)
        signal.raise_signal(signal.SIGINT)
gc.callbacks.append(press)
import treadlight.commands.console as console
console.Console._status_of = lambda *arguments, run=console.Console._status_of: gc.collect() * 0 or run(*arguments)"""
    done = run(*with_preamble(preamble, words[0]), *words[1:])
    assert done.stderr == ""
    assert done.returncode == 130
    assert "No disagreement" not in done.stdout


def test_ctrl_c_during_a_build_leaves_no_file(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "mine.c").write_text("")
    compiler = shell('touch "$TMPDIR/part.s"; kill -INT $campaign; exec sleep 600')
    words = with_preamble("import os; os.environ['campaign'] = str(os.getpid())")
    done = run(*words, "--puzzle=ice", "--against=mine.c", cwd=tmp_path, env={"CC": compiler, "TMPDIR": str(scratch)})
    assert done.returncode == 130
    assert list(scratch.iterdir()) == []


def test_an_error_that_python_discards_still_reaches_its_usual_hook(monkeypatch):
    class Faulty:
        def __del__(self):
            raise KeyError

    discarded = []
    monkeypatch.setattr("sys.unraisablehook", discarded.append)
    with stopping_on():
        Faulty()
    assert [one.exc_type for one in discarded] == [KeyError]
