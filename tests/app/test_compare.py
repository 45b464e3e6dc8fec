import csv
import sys
from xml.etree import ElementTree

import pytest

from support import ROOT, call, drawn, own_module
from treadlight.puzzles.judge import grid_text

ICE, ROSES = ROOT / "examples/ice.in", ROOT / "examples/roses.in"
TWO_MAZES = "4 2\nSXXG\n.XX.\n3 1\nSXG\n0 0\n"


def test_the_table_has_a_line_for_each_file_and_backend():
    done = call("treadlight", "compare", ICE, "-", stdin=TWO_MAZES)
    assert done.stderr == ""
    assert done.returncode == 0
    assert [line.split()[:4] for line in done.stdout.splitlines()] == [
        ["file", "backend", "grids", "proved"],
        [str(ICE), "search", "1", "1"],
        [str(ICE), "cpsat", "1", "1"],
        ["<stdin>", "search", "2", "2"],
        ["<stdin>", "cpsat", "2", "2"],
    ]


def test_the_csv_has_a_row_for_each_grid_and_backend_and_the_plot_a_curve_for_each_backend(tmp_path):
    options = ["--backend=search", "--backend=highs-plain", "--backend=search", "--csv=all.csv", "--plot=all.svg"]
    assert call("treadlight", "compare", "-", *options, stdin=TWO_MAZES, cwd=tmp_path).returncode == 0
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text().splitlines()))
    assert [(row["grid"], row["backend"], row["status"], row["value"], row["solver_calls"]) for row in rows] == [
        ("1", "search", "optimal", "3", ""),
        ("1", "highs-plain", "optimal", "3", "1"),
        ("2", "search", "infeasible", "", ""),
        ("2", "highs-plain", "infeasible", "", "1"),
    ]
    assert {"search (2)", "highs-plain (2)"} <= set(ElementTree.parse(tmp_path / "all.svg").getroot().itertext())


def test_a_grid_left_open_is_no_disagreement(tmp_path):
    options = ["--backend=cpsat-plain", "--time-limit=0.001", "--plot=none.png"]
    done = call("treadlight", "compare", "-", *options, stdin=grid_text(drawn("roses", "dense", 61)), cwd=tmp_path)
    assert done.stdout.splitlines()[1].split()[2:4] == ["1", "0"]
    assert done.returncode == 3
    assert done.stderr.startswith("treadlight: <stdin>: grid 1: cpsat-plain: reached the time limit")
    assert (tmp_path / "none.png").read_bytes().startswith(b"\x89PNG")


def test_the_header_comes_once_even_after_an_empty_file():
    done = call("treadlight", "compare", "-", ICE, "--backend=search", stdin="0 0\n")
    assert [line.split()[2] for line in done.stdout.splitlines()] == ["grids", "0", "1"]


def test_a_disagreement_is_named_and_exits_1(tmp_path):
    with own_module(tmp_path, "def gives_up(grid): pass"):
        done = call("treadlight", "compare", ICE, "--backend=search", "--backend=mine:gives_up", cwd=tmp_path)
    assert done.returncode == 1
    assert "grid 1: the backends disagree (search: the answer is 30; mine:gives_up: there is no route)" in done.stderr


def test_bad_input_keeps_the_rows_before_it(tmp_path):
    done = call("treadlight", "compare", ROSES, "absent.in", "--csv", "some.csv", cwd=tmp_path)
    assert len((tmp_path / "some.csv").read_text().splitlines()) == 3
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--plot", "plot.txt"], "must end in"),
        (["--csv", "grids.in"], "is also an input"),
        (["--csv", "a.svg", "--plot", "./a.svg"], "the same file"),
        (["--csv", "absent/a.csv"], "No such file"),
    ],
)
def test_a_bad_output_is_refused_before_any_work(options, cause, tmp_path):
    (tmp_path / "grids.in").write_text(TWO_MAZES)
    done = call("treadlight", "compare", "grids.in", *options, cwd=tmp_path)
    assert done.stdout == ""
    assert (tmp_path / "grids.in").read_text() == TWO_MAZES
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_plot_without_matplotlib_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "treadlight.pictures.cactus", raising=False)
    done = call("treadlight", "compare", ICE, "--plot", "a.svg", cwd=tmp_path)
    assert done.stdout == ""
    assert done.returncode == 2
    assert "pip install matplotlib" in done.stderr
