from ortools.sat.python.cp_model import CpModel

from support import ROOT
from treadlight.models import plain


def test_the_plain_model_needs_no_other_file():
    assert "treadlight" not in (ROOT / "models" / "plain.py").read_text("utf-8")


def test_each_walker_sees_the_garden_turned():
    rose_to_the_north = [".R.", ".P.", "..."]
    # The walker who faces east meets it with a move to the left, and so on round.
    assert plain.roses_by_walker(rose_to_the_north) == [[(0, 1)], [(1, 0)], [(2, 1)], [(1, 2)]]


def test_only_a_model_of_every_route_follows_the_edge():
    rows, along_the_edge = ["...", ".P.", "..."], ((0, 1), (0, 0))
    assert along_the_edge in plain.formulate(CpModel(), rows).steps
    assert along_the_edge not in plain.formulate(CpModel(), rows, every_route=False).steps
