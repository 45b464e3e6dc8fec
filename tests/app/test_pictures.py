import io
import re
from xml.etree import ElementTree

import pytest

from support import call, drawn, run
from treadlight import IceMaze, RoseGarden, solve
from treadlight.pictures.terminal import Terminal

MAZE = IceMaze(["SXXG", ".XX."])
GARDEN = RoseGarden(["...", ".PR", "..."])
SVG = "{http://www.w3.org/2000/svg}"


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)


def shown(grid, stream=io.StringIO):
    Terminal(screen := stream()).draw(solve(grid))
    return screen.getvalue()


def texts(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_a_maze_shows_its_route_and_each_block_s_use():
    assert shown(MAZE) == "Ice Maze 4x2: 3 steps\nS→a→a→G\n. a a .\nblock a (row 1, column 2): 2 of 2 steps\n\n"


def test_a_garden_shows_four_walkers_and_marks_the_worst():
    picture = shown(GARDEN)
    assert re.findall(r"\w+: \d roses?(?:, worst)?", picture) == [
        "north: 0 roses",
        "east: 1 rose, worst",
        "south: 0 roses",
        "west: 0 roses",
    ]
    assert "P→*→" in picture


def test_a_maze_with_no_route_is_still_drawn():
    assert shown(IceMaze(["SXG"])) == "Ice Maze 3x1: no route\nS X G\n\n"


def test_colour_adds_nothing_but_colour_and_respects_no_color(monkeypatch):
    assert shown(MAZE, Screen) != re.sub("\x1b.*?m", "", shown(MAZE, Screen)) == shown(MAZE)
    monkeypatch.setenv("NO_COLOR", "1")
    assert shown(MAZE, Screen) == shown(MAZE)


@pytest.mark.parametrize("size", [21, 29, 45, 301])
@pytest.mark.parametrize(("puzzle", "family"), [("ice", "serpent"), ("roses", "dense")])
def test_nothing_is_wider_than_the_terminal(puzzle, family, size):
    assert max(map(len, shown(drawn(puzzle, family, size)).splitlines())) <= 60


def test_a_scaled_down_picture_keeps_its_landmarks():
    assert shown(IceMaze(["S" + "." * 298 + "G"])).splitlines()[1] == "S" + "@" * 58 + "G"
    assert "P" in shown(drawn("roses", "dense", 301))


def test_a_notebook_gets_the_svg():
    assert {"Ice Maze 4x2: 3 steps", "2/2", "route"} <= set(texts(solve(MAZE)._repr_svg_()))
    assert {"facing east: 1 rose, worst", "facing west: 0 roses"} <= set(texts(solve(GARDEN)._repr_svg_()))


def test_a_million_cells_make_a_small_document():
    svg = solve(drawn("roses", "dense", 1001))._repr_svg_()
    assert len(svg) < 1_000_000
    assert len(list(ElementTree.fromstring(svg).iter())) < 200


def test_an_svg_file_holds_every_grid_read_before_a_fault(tmp_path):
    done = call("treadlight", "solve", "--svg", tmp_path / "all.svg", stdin="2 1\nSG\n3 1\nSXG\n1\nP\n2 1\n??\n")
    assert done.stdout == "1\n-1\nAt most 0 rose(s) trampled.\n"
    assert done.returncode == 2
    headlines = [text for text in texts((tmp_path / "all.svg").read_text()) if re.search(r"\dx\d", text)]
    assert headlines == ["Ice Maze 2x1: 1 step", "Ice Maze 3x1: no route", "Roses 1x1: at most 0 roses"]


@pytest.mark.parametrize("arguments", ["--svg maze.in maze.in", "--svg maze.in < maze.in", "--svg maze.in other.in"])
def test_an_input_is_never_drawn_over(arguments, tmp_path):
    for name in ("maze.in", "other.in"):
        (tmp_path / name).write_text("2 1\nSG\n")
    assert run("sh", "-c", f"treadlight solve {arguments}", cwd=tmp_path).returncode == 2
    assert (tmp_path / "maze.in").read_text() == "2 1\nSG\n"


def test_labels_go_where_they_would_hide_the_route():
    small, large = (texts(solve(drawn("ice", "floes", size))._repr_svg_()) for size in (12, 50))
    assert [any(re.fullmatch(r"\d+/\d+", text) for text in labels) for labels in (small, large)] == [True, False]


@pytest.mark.parametrize("count", [100, 1500])
def test_many_grids_go_in_rows_on_a_sheet_that_viewers_take(count, tmp_path):
    call("treadlight", "solve", "--svg", tmp_path / "all.svg", stdin=f"4 2\n{MAZE}\n" * count)
    sheet = ElementTree.parse(tmp_path / "all.svg").getroot()
    width, height = int(sheet.get("width")), int(sheet.get("height"))
    assert max(width, height) <= min(16_000, 2 * min(width, height))
    assert len({figure.get("transform") for figure in sheet.findall(f"{SVG}g")}) == count


def test_a_garden_with_no_route_yet_is_drawn_bare_under_the_cause():
    Terminal(screen := io.StringIO()).draw(solve(GARDEN, "search-plain", memory_limit=1e-6))
    headline, *lines = screen.getvalue().splitlines()
    assert headline.endswith("no route found before the limit")
    assert ".PR" in [line.replace(" ", "") for line in lines]
