"""`crosscheck --against`: a failing program is never accepted, and a right one never blamed."""

import json
import shlex

import pytest

from campaigns import COUNT, RIGHT, SOLVE, SPIN, against, failures_in
from mistakes import FOLDER, MISREAD_RULES, MISTAKES, SLOW, command_for, puzzle_of, wrong_solution
from support import TRAPS, call, run, shell
from treadlight import read, solve
from treadlight.backends import solver_named
from treadlight.commands import planning
from treadlight.crosscheck.programs.verdicts import Program, Run
from treadlight.puzzles.attempt import NO_ROUTE
from treadlight.puzzles.solver import Solver
from treadlight.search.backend import search

QUICK_TO_CATCH = ["ice-rounds-up", "ice-state-left-over", "roses-mirrored"]
EASY = "2 2\nSG\n..\n"


def output_of(command, file):
    done = run(*shlex.split(command), stdin=file.read_text())
    return None if done.returncode else done.stdout


def replace_backend(name, backend, monkeypatch):
    monkeypatch.setattr(
        planning, "solver_named", lambda one: Solver(name, backend) if one == name else solver_named(one)
    )


def verdicts_in(done):
    return [failure["verdict"] for failure in failures_in(done)]


@pytest.mark.parametrize(
    "mistake", [name if name in QUICK_TO_CATCH else pytest.param(name, marks=pytest.mark.soak) for name in MISTAKES]
)
def test_a_plausible_mistake_is_caught_shrunk_and_named_if_it_misreads_a_rule(mistake, tmp_path):
    puzzle, command = puzzle_of(mistake), wrong_solution(mistake, tmp_path)
    failure, *_ = failures_in(against(tmp_path, command, "--json", puzzle=puzzle, examples=600))
    saved = tmp_path / failure["saved"]["path"]
    results = [solve(grid) for grid in read(saved)]
    answers = saved.with_suffix(".out").read_text()
    assert answers.splitlines() == [result.answer for result in results]
    assert all(result.status == "optimal" for result in results)
    assert output_of(command, saved) != answers == output_of(command_for(FOLDER / f"{puzzle}.py"), saved)
    assert failure["misread_rule"] == MISREAD_RULES.get(mistake)
    assert len(results) == (2 if mistake == "ice-state-left-over" else 1)
    assert ("state left over" in str(failure["explanation"])) == (mistake == "ice-state-left-over")


@pytest.mark.soak
@pytest.mark.parametrize("mistake", SLOW)
def test_a_right_but_slow_method_meets_the_time_limit(mistake, tmp_path):
    command = wrong_solution(mistake, tmp_path)
    [failure] = failures_in(
        against(tmp_path, command, "--timeout", 1, "--json", puzzle=puzzle_of(mistake), examples=500)
    )
    assert failure["verdict"] == "time limit"
    assert call("crosscheck", failure["saved"]["path"], "--judge-limits", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(("puzzle", "jobs"), [("ice", 2), ("roses", 1)])
def test_a_pass_says_what_was_checked_and_leaves_nothing(puzzle, jobs, tmp_path):
    done = against(tmp_path, FOLDER / f"{puzzle}.py", "--jobs", jobs, "--max-size", 7, puzzle=puzzle, examples=90)
    assert list(tmp_path.iterdir()) == [], done.stdout
    assert done.returncode == 0, done.stdout
    for words in ("was right on 90 grids", "of processor time; the limit is 10 s", "MB; the limit is 1,024 MB"):
        assert words in done.stdout


def test_a_campaign_ends_when_there_are_no_more_distinct_grids(tmp_path):
    done = against(tmp_path, "sed -n 's/P/At most 0 rose(s) trampled./p'", "--max-size", 1, puzzle="roses")
    assert "right on 1 grid in" in done.stdout
    assert done.returncode == 0


@pytest.mark.slow
def test_a_slow_grid_meets_the_time_limit_in_copies_and_the_saved_case_repeats_it(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import sys, time\n"
        "for _ in range(sys.stdin.read().count('P')):\n"
        "    until = time.process_time() + 0.025\n"
        "    while time.process_time() < until: pass\n"
        "    print('At most 0 rose(s) trampled.')\n"
    )
    (tmp_path / "many.in").write_text("1\nP\n" * 50)
    options = "--against", command_for("slow.py"), "--timeout", 0.25, "--json"
    [failure] = failures_in(call("crosscheck", "many.in", *options, cwd=tmp_path))
    assert failure["verdict"] == "time limit"
    assert call(*shlex.split(failure["saved"]["repeat"]), cwd=tmp_path).stdout.startswith("Time limit")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trouble", "verdict"), [(SPIN, "time limit"), ("exit 1", "run-time error")], ids=["a hang", "a crash"]
)
def test_another_failure_hides_no_wrong_answer(trouble, verdict, tmp_path):
    """Only pieces of the inputs get an answer at all, and that is wrong for five mazes."""
    command = shell(f"{COUNT}; [ $mazes -gt 5 ] && {trouble}; [ $mazes -eq 5 ] && echo 7 7; {SOLVE}")
    (tmp_path / "ten.in").write_text(EASY * 10)
    done = call("crosscheck", "ten.in", "--against", command, "--json", "--timeout", 0.4, cwd=tmp_path)
    assert verdicts_in(done) == ["wrong answer", verdict]


@pytest.mark.slow
def test_an_early_hang_does_not_use_up_the_time_in_which_a_wrong_answer_would_show(tmp_path):
    command = shell(f"{COUNT}; [ $mazes -eq 1 ] && {SPIN}; [ $mazes -gt 2 ] && echo 7 7; {SOLVE}")
    assert verdicts_in(against(tmp_path, command, "--json", "--max-size", 2, "--timeout", 0.5))[0] == "wrong answer"


@pytest.mark.soak
def test_being_a_little_slow_on_every_maze_is_a_time_limit(tmp_path):
    burn = "        until = time.process_time() + 0.04\n        while time.process_time() < until: pass\n"
    source = (FOLDER / "ice.py").read_text().replace("        print(", burn + "        print(")
    (tmp_path / "slow.py").write_text("import time\n" + source)
    assert verdicts_in(against(tmp_path, "slow.py", "--timeout", 1, "--json", examples=200)) == ["time limit"]


@pytest.mark.soak
@pytest.mark.parametrize("length", ["-gt 1 -a $mazes -lt 40", "-eq 35", "-eq 40"])
def test_a_fault_at_any_length_of_input_is_found(length, tmp_path):
    command = shell(f"{COUNT}; [ $mazes {length} ] && echo 0; {SOLVE}")
    assert verdicts_in(against(tmp_path, command, "--max-size", 4, "--json", examples=1500)) == ["wrong answer"]


@pytest.mark.parametrize("script", ["sleep 600", f"{COUNT}; [ $mazes -eq 1 ] && sleep 600; {SOLVE}"])
def test_a_hang_that_outlasts_the_campaign_is_a_doubt(script, tmp_path):
    done = against(tmp_path, shell(script), "--time", 1, "--timeout", 500)
    assert "Accepted" not in done.stdout
    assert done.returncode == 3


@pytest.mark.parametrize("accident", [SPIN, "kill -KILL $$"])
def test_an_accident_that_does_not_repeat_is_a_doubt(accident, tmp_path):
    command = shell(f"mkdir once 2> /dev/null && {accident}; {RIGHT}")
    (tmp_path / "easy.in").write_text(EASY)
    done = call("crosscheck", "easy.in", "--against", command, "--timeout", 0.5, cwd=tmp_path)
    assert "but not when it was repeated" in done.stdout
    assert done.returncode == 3


def test_a_kill_that_repeats_is_the_program_s_own(tmp_path):
    assert verdicts_in(against(tmp_path, shell("kill -KILL $$"), "--json")) == ["run-time error"]


def test_a_program_that_fails_only_sometimes_is_called_so(tmp_path):
    done = against(tmp_path, shell(f"if rm flag; then {RIGHT}; else touch flag; echo 0; fi 2> /dev/null"))
    assert "fails only sometimes" in done.stdout
    assert done.returncode == 1


def test_memory_is_judged(tmp_path):
    (tmp_path / "greedy.py").write_text("held = b'x' * 60_000_000\n" + (FOLDER / "ice.py").read_text())
    [failure] = failures_in(against(tmp_path, "greedy.py", "--max-memory", 50, "--max-size", 2, "--json", examples=1))
    assert failure["verdict"] == "memory limit"
    assert failure["saved"]["repeat"].endswith("--max-memory 50")


def test_a_file_is_one_input_however_many_grids_it_holds(tmp_path):
    (tmp_path / "long.in").write_text("1\nP\n" * 60)
    command = "awk '/P/ { if (++count > 40) exit 1; print \"At most 0 rose(s) trampled.\" }'"
    [failure] = failures_in(call("crosscheck", "long.in", "--against", command, "--json", cwd=tmp_path))
    assert (failure["verdict"], failure["size"]) == ("run-time error", "41 copies of one 1×1 grid")
    assert "a limit on the number of grids" in failure["explanation"][0]


def test_a_long_file_s_answers_are_not_too_much_output(tmp_path):
    (tmp_path / "long.in").write_text("1\nP\n" * 40_000)
    done = call("crosscheck", "long.in", "--against", "sed -n 's/P/At most 0 rose(s) trampled./p'", cwd=tmp_path)
    assert done.returncode == 0


def test_a_fault_of_ours_blames_no_program(tmp_path, monkeypatch):
    def sees_no_route(grid, attempt):
        if grid.rows == ("SG", ".."):
            attempt.prove(NO_ROUTE)
        else:
            search(grid, attempt)

    replace_backend("search", sees_no_route, monkeypatch)
    (tmp_path / "easy.in").write_text(EASY)
    done = call("crosscheck", "easy.in", "--against", RIGHT, cwd=tmp_path)
    assert done.stdout == ""
    assert "by cpsat the answer is 1" in done.stderr
    assert done.returncode == 3
    assert not (tmp_path / "failures").exists()


@pytest.mark.parametrize(("program", "stated"), [(RIGHT, "2"), ("echo 2", "1")], ids=["a file", "a program"])
def test_no_one_is_blamed_while_cp_sat_has_proved_nothing(program, stated, tmp_path, monkeypatch):
    def gives_up(_, attempt):
        raise attempt.out_of_time()

    replace_backend("cpsat", gives_up, monkeypatch)
    (tmp_path / "easy.in").write_text(EASY)
    (tmp_path / "easy.out").write_text(stated)
    done = call("crosscheck", "easy.in", "--against", program, cwd=tmp_path)
    assert "CP-SAT did not" in done.stdout
    assert done.returncode == 3


def test_several_programs_are_defeated_by_one_small_set(tmp_path):
    wrong = [shell("echo 0"), shell(f"{COUNT}; [ $mazes -gt 1 ] && exit 1; {SOLVE}"), shell("exit 1")]
    others = (word for command in wrong for word in ("--against", command))
    done = against(tmp_path, RIGHT, *others, "--max-size", 2, examples=3)
    assert "3 of 4 programs failed. A set of 1 saved test" in done.stdout
    [saved] = (tmp_path / "failures").glob("*.in")
    assert all(output_of(command, saved) != saved.with_suffix(".out").read_text() for command in wrong)


def test_files_and_several_programs_give_a_table_of_every_test(tmp_path):
    files = [TRAPS / f"ice-{name}.in" for name in ("rounds-up", "exactly-half", "long-route")]
    done = call("crosscheck", *files, "--against", "false", "--against", RIGHT, cwd=tmp_path)
    rows = [line.split()[1:] for line in done.stdout.splitlines() if line.startswith(str(TRAPS))]
    assert [(row[0], row[4]) for row in rows] == [("run-time", "accepted")] * 3
    assert done.returncode == 1
    [program] = json.loads(call("crosscheck", *files, "--against", RIGHT, "--json", cwd=tmp_path).stdout)["programs"]
    assert [test["verdict"] for test in program["tests"].values()] == ["accepted"] * 3
    assert program.keys() >= {"verdict", "grids", "slowest_seconds", "peak_megabytes", "failures", "doubts"}


@pytest.mark.soak
def test_the_example_in_cpp_is_accepted(tmp_path):
    assert against(tmp_path, FOLDER / "ice.cpp", examples=600).returncode == 0


@pytest.mark.slow
def test_a_slow_program_is_given_only_one_whole_timeout(tmp_path, monkeypatch):
    verdicts = []

    def run_and_note(*arguments, run=Program.run):
        verdicts.append((done := run(*arguments)).verdict)
        return done

    monkeypatch.setattr(Program, "run", run_and_note)
    command = shell(f'{COUNT}; echo "$input" | grep -q "^[4-9] " && {SPIN}; {SOLVE}')
    [failure] = failures_in(against(tmp_path, command, "--json", "--timeout", 1, "--max-size", 4, examples=6))
    assert failure["verdict"] == "time limit"
    assert failure["input"].startswith("4 ")
    assert verdicts.count("time limit") == 1


def test_a_slow_start_is_no_slow_grid(tmp_path):
    done = against(tmp_path, shell(f"sleep 1; {RIGHT}"), "--timeout", 1.5, "--max-size", 2, examples=1)
    assert done.stdout.startswith("Accepted")


def test_a_run_that_takes_no_measurable_time_is_repeated(tmp_path, monkeypatch):
    monkeypatch.setattr(Run, "seconds", 0)
    assert verdicts_in(against(tmp_path, "echo 0", "--json")) == ["wrong answer"]
