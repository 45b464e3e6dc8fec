"""What a failure's report says of its cause."""

import pytest

from campaigns import COUNT, RIGHT, SOLVE, against, failures_in
from mistakes import FOLDER, command_for, wrong_solution
from support import TRAPS, call, shell

SOURCE = (FOLDER / "ice.py").read_text()


def explanation(folder, command):
    return failures_in(against(folder, command, "--json", "--max-size", 3))[0]["explanation"]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("ice-rounds-up", ["is too low: no legal route", "breaks a block of ice at row", "1 of 0 steps"]),
        ("ice-exactly-half", ["is legal, and worth", "Ice Maze"]),
        ("roses-average", ["is too low", "its worst walker tramples", "* is a trampled rose"]),
        ("roses-union", ["is too high: the route", "* is a trampled rose"]),
    ],
)
def test_a_wrong_number_is_explained_by_one_picture_of_a_route(mistake, words, tmp_path):
    done = call("crosscheck", TRAPS / f"{mistake}.in", "--against", wrong_solution(mistake, tmp_path), cwd=tmp_path)
    assert [phrase for phrase in words if phrase not in done.stdout] == []
    assert sum(done.stdout.count(f"{walker}: ") for walker in ("north", "east", "south", "west")) <= 1


@pytest.mark.parametrize(
    ("command", "hint"),
    [
        (shell(f"echo visiting 3; {RIGHT}"), "stray lines such as 'visiting 3'"),
        (shell(f"{RIGHT} | head -1"), "it stops early"),
        (shell(f'{COUNT}; echo "$input" | grep -q \'^0 0\' && echo 7; (echo "$input"; echo 0 0) | {RIGHT}'), "marker"),
        (shell(f"read count; {RIGHT}"), "the number of grids comes first"),
        (shell(f'{COUNT}; echo "$input" | grep -q X || {SOLVE}'), "may have found no route"),
        ("true < in", "No shell runs the command, so '<' has no effect"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_slip_gets_its_hint_and_no_other(command, hint, tmp_path):
    [line] = explanation(tmp_path, command)
    assert hint in line


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "hint"),
    [
        (SOURCE.replace("width, height = int", "height, width = int"), "The width comes first"),
        (SOURCE.replace("sys.stdin", "open('maze.txt')"), "put in a file that it names"),
        ("import sys; sys.stdout = open('out', 'w')\n" + SOURCE, "read from the file 'out'"),
    ],
    ids=["height first", "an input file", "an output file"],
)
def test_a_source_that_reads_or_writes_the_wrong_way_is_told_so(source, hint, tmp_path):
    (tmp_path / "mine.py").write_text(source)
    [line] = explanation(tmp_path, command_for(tmp_path / "mine.py"))
    assert hint in line


@pytest.mark.parametrize("command", ["true", "false", shell(": 'input.txt'")])
def test_no_hint_is_given_that_no_run_bears_out(command, tmp_path):
    assert explanation(tmp_path, command) == []


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("./absent", "No such file"),
        ("absent.cpp", "No such file"),
        ("", "needs a command"),
        ("'unclosed", "quotation"),
        ("N=1 ./a.out", "no shell"),
    ],
)
def test_a_command_that_cannot_start_is_a_usage_error(command, cause, tmp_path):
    done = against(tmp_path, command)
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize(("printed", "is_explained"), [("5", True), ("5 5", False)])
def test_only_one_number_for_a_maze_with_no_route_is_explained(printed, is_explained, tmp_path):
    (tmp_path / "closed.in").write_text("2 2\nS#\n#G\n")
    command = shell(f'[ $(grep -c "#") = 2 ] && echo {printed} || echo 2')
    [failure] = failures_in(call("crosscheck", "closed.in", "--against", command, "--json", cwd=tmp_path))
    assert ("no legal route" in str(failure["explanation"])) == is_explained


def test_no_rule_is_named_if_the_program_stops_early_on_the_grids_that_would_tell_it(tmp_path):
    command = shell(f'{COUNT}; [ $mazes -lt 9 ] && echo "$input" | {wrong_solution("ice-rounds-up", tmp_path)}')
    done = call("crosscheck", TRAPS / "ice-rounds-up.in", "--against", command, "--json", cwd=tmp_path)
    assert failures_in(done)[0]["misread_rule"] is None
