"""`crosscheck PATH`, and cases on disk."""

import json
import os

import pytest

from mistakes import FOLDER
from support import TRAPS, call
from treadlight import IceMaze
from treadlight.crosscheck.cases import create, save

EASY = "2 2\nSG\n..\n0 0\n"


def test_a_folder_is_checked_and_the_report_says_what_was_compared(tmp_path):
    (tmp_path / "bare.in").write_text(EASY)
    done = call("crosscheck", TRAPS, "bare.in", "--judge-limits", cwd=tmp_path)
    assert done.returncode == 0
    assert "No disagreement on 18 grids that both backends proved." in done.stdout
    assert "Compared 18 stated answers" in done.stdout
    assert "Not compared, as no NAME.out or NAME.ans lies beside:\n    bare.in" in done.stdout


@pytest.mark.parametrize("options", [[], ["--against", FOLDER / "ice.py"]])
def test_wrong_missing_and_extra_stated_answers_are_findings(options, tmp_path):
    for name, answers in {"wrong.ans": "2\r\n", "missing.out": "", "extra.out": "1\n1\n"}.items():
        (tmp_path / name).write_text(answers)
        (tmp_path / name).with_suffix(".in").write_text(EASY)
    done = call("crosscheck", tmp_path, *options, cwd=tmp_path)
    assert done.returncode == 1
    for complaint in ("it says '2', but the answer is '1'", "no answer for grid 1", "more answers than"):
        assert complaint in done.stdout


def test_a_kattis_package_s_invalid_inputs_are_passed_over(tmp_path):
    for name, text in {"secret/good.in": EASY, "invalid_input/bad.in": "?"}.items():
        (tmp_path / "data" / name).parent.mkdir(parents=True)
        (tmp_path / "data" / name).write_text(text)
    assert call("crosscheck", tmp_path, cwd=tmp_path).returncode == 0
    assert call("crosscheck", tmp_path / "data" / "invalid_input", cwd=tmp_path).returncode == 2


def test_files_that_the_judge_could_not_send_are_refused(tmp_path):
    files = {
        "sides run from 2 to 12": "2 1\nSG\n0 0\n",
        "no route": "2 2\nS#\n#G\n0 0\n",
        "up to 40": "2 2\nS.\n.G\n" * 41 + "0 0\n",
        "mixes": "2 2\nS.\n.G\n1\nP\n0\n",
        "line 4 is not laid out": "2 2\nS.\n.G\n",
    }
    for number, text in enumerate(files.values()):
        (tmp_path / f"{number}.in").write_text(text)
    done = call("crosscheck", tmp_path, "--judge-limits", cwd=tmp_path)
    assert done.returncode == 2
    assert all(cause in line for cause, line in zip(files, done.stderr.splitlines(), strict=True))


@pytest.mark.parametrize("options", [[], ["--against", "echo 1"]])
def test_judge_limits_read_a_file_once_so_it_may_be_a_pipe(options, tmp_path):
    ours, theirs = os.pipe()
    os.write(theirs, EASY.encode())
    os.close(theirs)
    done = call("crosscheck", f"/dev/fd/{ours}", "--judge-limits", *options, cwd=tmp_path)
    os.close(ours)
    assert "The judge could send every file" in done.stdout
    assert done.returncode == 0


def test_max_size_replaces_the_judge_s_longest_side(tmp_path):
    (tmp_path / "wide.in").write_text(f"13 2\nS{'.' * 11}G\n{'.' * 13}\n0 0\n")
    sizes = [], ["--max-size", 13]
    assert [call("crosscheck", tmp_path, "--judge-limits", *size, cwd=tmp_path).returncode for size in sizes] == [2, 0]


def test_an_unproved_result_is_a_doubt_and_is_checked_against_its_bounds(tmp_path):
    garden = call(
        "treadlight", "generate", "roses", "--family", "dense", "--size", 151, "--seed", 1, cwd=tmp_path
    ).stdout
    (tmp_path / "big.in").write_text(garden)
    done = call("crosscheck", tmp_path, "--time-limit", 0.001, "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["proved_by_both"] == 0
    assert done.returncode == 3
    (tmp_path / "big.out").write_text("At most 9999 rose(s) trampled.\n")
    assert call("crosscheck", tmp_path, "--time-limit", 0.001, cwd=tmp_path).returncode == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--against true", "needs --puzzle"),
        ("--puzzle ice --against true --backend cpsat", "separate checks"),
        ("--judge-limits", "needs a PATH"),
        ("--out both.in", "needs a folder"),
        ("--max-size 1", "from 2 to 4001"),
        ("absent.in", "No such file"),
        ("empty", "holds no NAME.in"),
        ("both.in --against true", "hold both puzzles"),
        ("maze.in --puzzle roses", "no grid of --puzzle roses"),
    ],
)
def test_bad_usage_is_refused_in_one_line(options, cause, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "maze.in").write_text(EASY)
    (tmp_path / "both.in").write_text("1\nP\n" + EASY)
    done = call("crosscheck", *options.split(), cwd=tmp_path)
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1
    assert cause in done.stderr
    assert done.returncode == 2


@pytest.mark.parametrize("options", [[], ["--against", "echo 1"]])
def test_files_that_were_not_all_checked_are_a_doubt(options, tmp_path):
    (tmp_path / "easy.in").write_text(EASY)
    (tmp_path / "none.in").write_text("0 0\n")
    for arguments in ["easy.in", "--time", 1e-6], ["none.in"]:
        done = call("crosscheck", *arguments, *options, cwd=tmp_path)
        assert "Accepted" not in done.stdout
        assert "No disagreement" not in done.stdout
        assert done.returncode == 3


def test_saving_never_overwrites(tmp_path):
    case = [IceMaze(["SG"])], ["1"]
    first = save(tmp_path, *case)
    assert save(tmp_path, *case) == first
    first.write_text("edited by its owner")
    assert save(tmp_path, *case) != first
    assert first.read_text() == "edited by its owner"


def test_files_are_created_all_or_none(tmp_path):
    (tmp_path / "taken").write_text("theirs")
    with pytest.raises(FileExistsError):
        create({tmp_path / "new": b"ours", tmp_path / "taken" / "below": b"ours"})
    assert [file.read_text() for file in tmp_path.iterdir()] == ["theirs"]


def test_beside_an_ans_file_an_out_file_is_only_someone_s_output(tmp_path):
    for name, text in {"a.in": "2 2\nSG\n..\n", "a.ans": "1\n", "a.out": "7\n"}.items():
        (tmp_path / name).write_text(text)
    assert "found each right" in call("crosscheck", "a.in", "--backend=search-plain", cwd=tmp_path).stdout
