"""Nothing stalls or outlives a campaign."""

import os
import pty
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from mistakes import FOLDER, command_for
from support import ENVIRONMENT, have_ended, run, shell, start, wait_until, with_preamble

RIGHT = command_for(FOLDER / "ice.py")
HANGS_LATER = shell(f"mkdir once 2> /dev/null && exec {RIGHT}; touch asleep; exec sleep 62")


def family_of(process):
    return psutil.Process(process.pid).children(recursive=True)


@contextmanager
def start_a_hunt(folder, jobs):
    options = "--against", HANGS_LATER, "--timeout", 500, "--jobs", jobs
    with start("crosscheck", "--puzzle", "ice", *options, cwd=folder) as process:
        wait_until((folder / "asleep").exists)
        yield process


@pytest.mark.skipif(sys.version_info >= (3, 14) or sys.platform != "linux", reason="workers are not plain children")
def test_a_killed_worker_ends_the_campaign_in_doubt_and_names_its_seed(tmp_path):
    with start("crosscheck", "--jobs", 2, "--time", 100, "--seed", 7, cwd=tmp_path) as process:
        wait_until(lambda: len(family_of(process)) == 2)
        workers = family_of(process)
        workers[0].kill()
        report, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (3, b"")
    assert re.search(rb"a worker died on batch \d+ of --seed 7", report)
    assert have_ended(workers)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL, signal.SIGINT])
def test_workers_and_programs_end_with_the_campaign(ending, jobs, tmp_path):
    with start_a_hunt(tmp_path, jobs) as process:
        family = family_of(process)
        process.send_signal(ending)
        report, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (-ending if ending == signal.SIGKILL else 128 + ending, b"")
    assert b"Accepted" not in report
    wait_until(lambda: have_ended(family))


@pytest.mark.parametrize("generation", [1, 2], ids=["its warden", "its worker"])
def test_a_program_ends_with_whatever_was_watching_it(generation, tmp_path):
    with start_a_hunt(tmp_path, 2) as process:
        wait_until(lambda: [child for child in family_of(process) if child.name() == "sleep"])
        time.sleep(0.5)
        programs = [child for child in family_of(process) if child.name() == "sleep"]
        for program in programs:
            program.parents()[generation - 1].kill()
        report, _ = process.communicate(timeout=60)
    assert (process.returncode, b"died" in report) == (3, True)
    wait_until(lambda: have_ended(programs))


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
    assert (process.returncode, report.startswith(b"Accepted")) == (0, True)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_best_failure(jobs, tmp_path):
    # Wrong at once, and asleep from its first repeat on, which is when shrinking has begun.
    script = 'mkdir "seen $(cksum)" || { touch asleep; exec sleep 60; }; echo 0'
    with start("crosscheck", "--puzzle", "ice", "--against", shell(script), "--jobs", jobs, cwd=tmp_path) as process:
        wait_until((tmp_path / "asleep").exists)
        process.send_signal(signal.SIGINT)
        report, errors = process.communicate()
    assert (process.returncode, errors) == (130, b"")
    assert report.startswith(b"Wrong answer")
    assert b"may shrink further" in report
    assert list((tmp_path / "failures").glob("*.in"))


def test_a_pool_stops_even_workers_that_swallow_every_exception(tmp_path):
    (tmp_path / "rounds.py").write_text("""
import contextlib, time
from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.pool import Pool

def stubborn():
    for _ in range(2000):
        with contextlib.suppress(BaseException):
            time.sleep(0.1)

if __name__ == "__main__":
    for _ in range(20):
        with Pool(2) as pool:
            print(next(pool.in_order([("", int), ("", stubborn), ("", stubborn)], Deadline())), end="")
""")
    done = run(sys.executable, tmp_path / "rounds.py")
    assert (done.returncode, done.stdout, done.stderr) == (0, "0" * 20, "")


def test_progress_moves_during_one_long_run(tmp_path):
    ours, theirs = pty.openpty()
    command = ["crosscheck", "--puzzle", "ice", "--against", "sleep 60", "--time", "4"]
    subprocess.run(command, stdout=theirs, stderr=theirs, env=ENVIRONMENT, cwd=tmp_path)
    assert len(set(re.findall(rb"(\d+) s: ", os.read(ours, 1 << 16)))) > 1
    os.close(ours)
    os.close(theirs)


def test_only_against_needs_posix(tmp_path):
    no_posix = with_preamble("import os, signal; del signal.SIGHUP, signal.SIGKILL, os.killpg, os.wait4")
    assert run(*no_posix, "--examples", 2, cwd=tmp_path).returncode == 0
    done = run(*no_posix, "--puzzle", "ice", "--against", "true", cwd=tmp_path)
    assert (done.returncode, "POSIX" in done.stderr) == (2, True)
