"""The manual's examples, run as they are written."""

import doctest
import re
import shutil
import sys

import pytest

from support import ROOT, call, run, slow
from treadlight import read, solve

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SLOW_COMMANDS = "guide.md", "reference.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def pages_with(*languages):
    pages = [page for page in PAGES if any(blocks(page, language) for language in languages)]
    cases = [slow(page) if page.name in SLOW_COMMANDS and "console" in languages else page for page in pages]
    return pytest.mark.parametrize("page", cases, ids=lambda page: page.name)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pages_with("console", "python")
def test_commands_print_what_the_page_shows(page, checkout):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.MULTILINE):
        if ".cpp" in command and not shutil.which("c++"):
            pytest.skip("needs a C++ compiler")
        done = run("sh", "-c", command)
        matches = doctest.OutputChecker().check_output(shown.strip(), done.stdout.strip(), doctest.ELLIPSIS)
        status = int(command.partition("# exits ")[2] or 0)
        assert matches, f"{command}\n{done.stdout}"
        assert done.stderr == "", f"{command}\n{done.stdout}"
        assert done.returncode == status, f"{command}\n{done.stdout}"
        assert shown.strip() != "...", f"{command} could print anything"
    for source in blocks(page, "python"):
        (checkout / "test_example.py").write_text(source)
        done = run(sys.executable, "-m", "pytest", "--hypothesis-seed=1", "test_example.py")
        assert "1 passed" in done.stdout


@pages_with("pycon")
def test_python_sessions_go_as_the_page_shows(page, checkout):
    examples = doctest.DocTestParser().get_doctest("".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert [
        link for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text()) if not (page.parent / link).exists()
    ] == []


@pytest.mark.parametrize(("picture", "example"), [("maze.svg", "ice.in"), ("garden.svg", "roses.in")])
def test_the_readme_s_pictures_show_the_examples_answers(picture, example):
    headline = re.search(r"<text.*?</text>", solve(next(read(ROOT / "examples" / example)))._repr_svg_())[0]
    assert headline in (ROOT / "docs" / picture).read_text()


@pytest.mark.parametrize("command", ["", "solve", "generate", slow("suite"), "replay", "export"])
def test_the_example_in_each_help_works(command, checkout):
    example = call("treadlight", *command.split(), "--help").stdout.split("example:")[1]
    assert run("sh", "-c", example).returncode == 0
