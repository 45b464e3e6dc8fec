"""One run of a program."""

import os
import resource
import sys

import psutil
import pytest

from campaigns import SPIN
from support import have_ended, python, run, shell, wait_until
from treadlight import IceMaze, solve
from treadlight.crosscheck.clock import Clock
from treadlight.crosscheck.programs import supervisor
from treadlight.crosscheck.programs.building import program_for
from treadlight.crosscheck.programs.traces import last_words

INPUT = solve(IceMaze(["S.", ".G"])), solve(IceMaze(["SG", ".."]))
ANSWER = "printf '2\\n1\\n'"


def attempt(command, timeout=20, megabytes=1024):
    return program_for(command, timeout, megabytes, None, Clock().end()).run(INPUT, Clock().end())


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        (ANSWER, "accepted"),
        ("printf '2  \\r\\n1\\r\\n\\n'; echo debugging >&2", "accepted"),
        ("printf '2\\n1'; sleep 60 &", "accepted"),
        (f"head -c 20000000 /dev/zero >&2; {ANSWER}", "accepted"),
        ("printf '2\\n2\\n'", "wrong answer"),
        ("printf '2\\n'", "wrong answer"),
        ("printf '\\377\\033'", "wrong answer"),
        ("printf '2 1\\n'", "output format"),
        ("printf 21", "output format"),
        ("printf 'Answer: 2\\nAnswer: 1\\n'", "output format"),
        ("yes", "output format"),
        (f"{ANSWER}; exit 3", "run-time error"),
        ("kill -SEGV $$", "run-time error"),
        (f"echo 'a.c:3:9: runtime error: signed integer overflow' >&2; {ANSWER}", "run-time error"),
        (python("import threading; threading.Thread(target=lambda: 1 / 0).start()"), "run-time error"),
        (f"echo 'Exception in thread \"Thread-0\" java.lang.Error' >&2; {ANSWER}", "run-time error"),
        ("echo 'java.lang.OutOfMemoryError thrown from the UncaughtExceptionHandler' >&2; exit 1", "memory limit"),
        (SPIN, "time limit"),
        (f"({SPIN}) & wait", "time limit"),
        (f"{ANSWER}; exec >&- 2>&-; sleep 600", "time limit"),
        ("yes >&2", "time limit"),
    ],
)
def test_verdicts(script, verdict):
    ran = attempt(shell(script), 0.1 if verdict == "time limit" else 20)
    assert ran.verdict == verdict
    assert len(ran.ending.output) + len(ran.ending.errors) < 2 << 20


def test_a_sanitizer_s_finding_counts_though_the_run_is_stopped_before_its_trace_ends():
    script = f"echo 'a.c:3:9: runtime error: shift exponent' >&2; {SPIN}"
    program = program_for(shell(script), 20, 1024, None, Clock().end())
    assert program.run(INPUT, Clock().end(), seconds=0.1).verdict == "run-time error"


def test_it_is_processor_time_that_is_judged():
    assert attempt(shell(f"sleep 0.3; {ANSWER}"), timeout=0.2).verdict == "accepted"


@pytest.mark.skipif(not psutil.LINUX, reason="needs processor affinity")
def test_waiting_for_a_busy_processor_is_not_sleeping():
    """Its four processes share one core, so each waits for three times as long as it works."""
    core = psutil.Process().cpu_affinity()[:1]
    work = f"""import os, time
os.sched_setaffinity(0, {core})
os.fork(), os.fork()
while time.process_time() < 0.15: pass
"""
    assert attempt(python(work)).ending.idle < 0.3


@pytest.mark.soak
def test_where_a_process_s_status_says_nothing_its_processor_time_tells_sleep_from_work(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import psutil; psutil.LINUX = False; psutil.Process.status = None")
    options = "--puzzle", "ice", "--against", "sleep 600", "--timeout", 0.01, "--examples", 1, "--max-size", 2
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    assert "slept or waited" in run("crosscheck", *options, cwd=tmp_path, env={"PYTHONPATH": path}).stdout


@pytest.mark.parametrize(
    "source",
    [
        "held = b'x' * 200_000_000; print('2\\n1')",
        "held = []\nwhile True: held.append(b'x' * 1_000_000)",
        "import os, time; os.fork(); os.fork(); held = b'x' * 60_000_000; time.sleep(600)",
    ],
    ids=["briefly", "a runaway", "among its children"],
)
def test_too_much_memory_is_a_verdict(source):
    ran = attempt(python(source), megabytes=150)
    assert ran.verdict == "memory limit"


def test_reserving_addresses_is_not_using_memory_and_our_own_is_not_counted():
    ballast = b"x" * 200_000_000
    ran = attempt(python("import mmap; held = mmap.mmap(-1, 2**31); print('2\\n1')"), megabytes=60)
    assert ran.verdict == "accepted"
    assert ran.ending.bytes < len(ballast) / 4


@pytest.mark.skipif(sys.platform != "linux", reason="macOS allows 64 MB at most")
def test_the_stack_may_fill_the_memory_limit():
    assert attempt(shell("ulimit -s"), megabytes=512).lines == ["500000"]


def test_pages_that_forked_children_share_are_counted_once():
    source = """import os, time
held = b'x' * 60_000_000
if os.fork() and os.fork() and os.fork():
    print('2\\n1')
time.sleep(0.3)"""
    assert attempt(python(source), megabytes=150).verdict == "accepted"


def test_threads_start_under_a_limit_beyond_the_machine_s_memory():
    source = "import threading; threading.Thread(target=print, args=['2\\n1']).start()"
    assert attempt(python(source), megabytes=10**7).verdict == "accepted"


def test_a_command_keeps_the_user_s_settings_for_java_but_not_its_logs(monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Xlog:gc -Xss64m -verbose:class")
    assert attempt(shell("echo $JAVA_TOOL_OPTIONS")).lines == ["-Xss64m"]


@pytest.mark.parametrize("frame", ["walk (/home/mine.js:3:9)", "Module._load (node:internal/modules/loader:7:1)"])
def test_an_error_that_stands_above_a_long_trace_is_shown(frame):
    errors = "/home/mine.js:3\n  walk();\n  ^\n\nRangeError: too deep\n" + f"    at {frame}\n" * 10 + "\nNode.js v26\n"
    assert last_words(errors.encode())[0] == "RangeError: too deep"


@pytest.mark.parametrize("ending", [SPIN, "true"])
@pytest.mark.parametrize("child", ["sleep 61", "setsid sleep 61"][: 1 + psutil.LINUX])
def test_children_are_stopped_too(child, ending, tmp_path):
    attempt(shell(f"{child} & echo $! > {tmp_path}/pid; {ending}"), 0.1)
    pid = int((tmp_path / "pid").read_text())
    wait_until(lambda: not psutil.pid_exists(pid) or have_ended([psutil.Process(pid)]))


def test_a_program_gets_a_judge_s_stack_and_a_last_limit_on_its_time(monkeypatch):
    limits = {}
    monkeypatch.setattr(resource, "getrlimit", lambda kind: (1, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", limits.__setitem__)
    supervisor._set_limits(seconds=5, memory=10**8)
    assert {kind: soft for kind, (soft, _) in limits.items()} == {resource.RLIMIT_STACK: 10**8, resource.RLIMIT_CPU: 20}
