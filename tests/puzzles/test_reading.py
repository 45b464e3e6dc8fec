import io
import tracemalloc
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treadlight import IceMaze, InputError, RoseGarden, parse, read
from treadlight.puzzles.judge import input_text
from treadlight.puzzles.streams import read_stream
from treadlight.strategies import gardens, mazes

CLEAN = "4 2\nSXXG\n.X#.\n3\n.R.\n.PR\n...\n0 0\n"
GRIDS = [IceMaze(["SXXG", ".X#."]), RoseGarden([".R.", ".PR", "..."])]

AS_PEOPLE_SAVE_IT = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n \n"),
    "indented": "  " + CLEAN.replace("\n", " \t\n\t"),
    "spaces between cells": CLEAN.replace("SXXG", "S X\tX G"),
    "spaces from a web page": CLEAN.replace("4 2", "4\u00a02").replace(".PR", "\u3000.PR"),
    "lower case": CLEAN.lower(),
    "comma": CLEAN.replace("4 2", "4, 2").replace("0 0", "0,0"),
    "title": "Sample Input 1\n" + CLEAN,
    "no end marker": CLEAN.removesuffix("0 0\n"),
    "no final newline": CLEAN.removesuffix("\n0 0\n"),
    "the other end marker": CLEAN.replace("0 0", "0"),
}


class Trickle(io.BytesIO):
    def read1(self, size):
        return self.read(1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_untidy_files_give_the_same_grids(form, encoding):
    saved = AS_PEOPLE_SAVE_IT[form].encode(encoding)
    assert parse(saved) == GRIDS
    assert [grid for batch in read_stream(Trickle(saved), "pipe", pytest.fail) for grid in batch] == GRIDS


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("4 2\nSXXG\n.X.\n", 3, "too short"),
        ("4 2\nSXXG\n.X...\n", 3, "too long"),
        ("4 2\nSXXG\n0 0\n", 3, "a row is missing"),
        ("4 2\nSXXG\n", 1, "a row is missing"),
        ("2 1\nSG\n..\n0 0\n", 3, "one row more"),
        ("4 2\nSXXG\n.O..\n", 3, "unknown character 'O'"),
        ("3\n.X.\n.P.\n...\n", 2, "unknown character 'X'"),
        (b"2 2\nSG\n.\xff\n", 3, "unknown character"),
        ("\n2 1\n.G\n", 2, "no start"),
        ("2 1\nS.\n", 1, "no goal"),
        ("2 2\nSG\nS.\n", 3, "a second S"),
        ("2 2\nSG\nG.\n", 3, "a second G"),
        ("4\n", 1, "must be odd"),
        ("3\n...\nP..\n...\n", 3, "off centre"),
        ("3\n...\n...\n...\n", 1, "no plinth"),
        ("2 4\nSXXG\n.XX.\n", 2, "swapped"),
        ("", 1, "empty"),
        ("Sample Input\n\n", 1, "empty"),
        ("SG\n", 1, "expected a size line"),
        ("2 1 7\nSG\n", 1, "expected a size line"),
        ("-2 1\nSG\n", 1, "expected a size line"),
        ("2 1\nSG\nSample Output\n", 3, "expected a size line"),
        ("0 5\n", 1, "at least one row"),
        ("4002 2\n", 1, "the limit is 4001"),
        ("9" * 50 + "\n", 1, "the limit is 4001"),
        pytest.param("2 1\n" + "S" * 2**21, 2, "longer than", id="endless line"),
    ],
)
def test_faults_are_refused_with_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=f"^<text>:{line}: .*{cause}"):
        parse(text)


def test_an_end_marker_alone_is_no_grids():
    assert parse("0 0\n") == parse("0") == []


def test_text_after_the_end_marker_is_noted():
    with pytest.warns(UserWarning, match="<text>:5: ignored"):
        assert parse("2 1\nSG\n0 0\n\n2 1\nGS\n") == [IceMaze(["SG"])]


def test_grids_before_a_fault_still_come_out(tmp_path):
    path = tmp_path / "cases.in"
    path.write_text("2 1\nSG\n2 1\nS?\n")
    grids = read(path)
    assert next(grids) == IceMaze(["SG"])
    with pytest.raises(InputError, match=r"cases\.in:4"):
        next(grids)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.in: No such file"):
        list(read(tmp_path / "absent.in"))


def test_a_long_file_streams(tmp_path):
    path = tmp_path / "long.in"
    path.write_text(("40 2\nS" + "." * 39 + "\n" + "X" * 39 + "G\n") * 30_000)
    tracemalloc.start()
    count = sum(1 for _ in read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 30_000
    assert peak < path.stat().st_size / 2


@given(st.lists(mazes(solvable=False) | gardens(), min_size=1, max_size=3))
def test_any_grids_survive_writing_and_reading(grids):
    assert parse(input_text(grids)) == grids


@given(st.binary() | st.text("0123 ,\n\r\tSGPRX#.é", max_size=40).map(str.encode), st.integers(0, len(CLEAN)))
def test_any_bytes_give_grids_or_an_input_error(junk, at):
    for data in (junk, CLEAN.encode()[:at] + junk + CLEAN.encode()[at:]):
        try:
            with warnings.catch_warnings(action="ignore"):
                grids = parse(data)
        except InputError:
            continue
        assert all(grid.with_rows(grid.rows) == grid for grid in grids)


def test_an_endless_line_after_the_end_marker_is_passed_over(tmp_path):
    (path := tmp_path / "tail.in").write_text(CLEAN + "x" * 3_000_000)
    with pytest.warns(UserWarning, match="ignored"):
        assert list(read(path)) == GRIDS
