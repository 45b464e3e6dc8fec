"""Causes of a failure that have nothing to do with the puzzle. Each is named only if an experiment bears it out."""

import os
import re
import shlex
import signal
import tempfile
from pathlib import Path

from treadlight.crosscheck.clock import Deadline
from treadlight.crosscheck.plan import Plan
from treadlight.crosscheck.programs.verdicts import Input, Program, Run, Verdict, lines_of, text_of
from treadlight.puzzles.grid import IceMaze, RoseGarden

_QUOTED = re.compile(r"""'[^']*'|"(?:\\.|[^"\\])*"|\\.""")
_SHELL_SYNTAX = re.compile(r"[|&;<>`]+|\$\(?|^\w+=")
_INPUT_FILE = re.compile(rb"""(?<=["'\0])(?:[\w.-]{1,60}\.(?:txt|in|inp|dat)|in|input)(?=["'\0])""", re.IGNORECASE)

# Grids on which no method goes wrong, so that a program which fails them has not read them.
_EASY = {
    "ice": (IceMaze(["S..", "..G"]), IceMaze(["S.", "..", "..", ".G"]), IceMaze(["G.S.", "...."])),
    "roses": (RoseGarden(["RRR", "RPR", "RRR"]), RoseGarden(["...", ".P.", "..."])),
}
# A change to the input, as a pattern and its replacement, and what it means if the program is right after it.
_REWRITINGS = (
    (r"(\d+) (\d+)", r"\2 \1", "the two numbers of each size line are swapped. The width comes first"),
    (r"0( 0)?\n$", "", "the end marker is left out. Make it stop at that last line"),
    (r"\A", r"{count}\n", "the number of grids comes first. The judge sends no such line"),
)


def shell_syntax_hint(command: str) -> str | None:
    found = _SHELL_SYNTAX.search(_QUOTED.sub("", command))
    if found is None:
        return None
    wrapped = shlex.join(["sh", "-c", command])
    return f"no shell runs the command, so {found[0]!r} has no effect. Leave it out, or write: {wrapped}"


def hint_for(program: Program, run: Run, plan: Plan, seconds: float) -> str | None:
    deadline = plan.deadline

    def passes(input: Input, text: str | None = None) -> bool:
        return program.run(input, deadline, seconds, text).verdict == Verdict.ACCEPTED

    input, first = run.input, run.input[0]
    if run.is_sanitized and passes(input):
        return "only the sanitized build fails on this input. The usual build is right here, perhaps by luck"
    easy = tuple(map(plan.search, _EASY[first.puzzle]))
    on_easy = program.run(easy, deadline, seconds)
    is_only_slow = run.verdict == Verdict.TIME_LIMIT and on_easy.verdict == Verdict.ACCEPTED
    for old, new, change in () if is_only_slow else _REWRITINGS:
        if all(passes(grids, re.sub(old, new.format(count=len(grids)), text_of(grids))) for grids in (easy, input)):
            return f"it is right once {change}"
    if on_easy.verdict != Verdict.ACCEPTED:
        if file := _file_it_uses(program, easy, deadline, seconds):
            return f"it is right once {file}. Remove the freopen, or the like, and use standard input and output"
        if on_easy.lines == on_easy.expected[:1] and run.lines == run.expected[:1]:
            return "its first answer is right, but it stops early. An input holds many grids, up to the end marker"
        if _stray_lines(on_easy) and (stray := _stray_lines(run)):
            return f"the answers are right, among stray lines such as {stray[0][:60]!r}. Debug on standard error"
        if program.source is None and (found := shell_syntax_hint(program.name)):
            return found
    if run.ending.status == -signal.SIGILL and program.source and b"GCC target" in program.source.read_bytes():
        return "it met an instruction that this processor lacks, and it has a #pragma GCC target"
    alone = {result.grid: (result,) for result in input}.values()
    if len(input) > 1 and (run.verdict != Verdict.TIME_LIMIT or len(input) == 2) and all(map(passes, alone)):
        or_a_limit = ", or a limit on the number of grids" if len(input) > 3 else ""
        return f"each of these grids passes alone: look for state left over from one to the next{or_a_limit}"
    if on_easy.verdict == Verdict.ACCEPTED and run.verdict == Verdict.WRONG_ANSWER and not run.lines and first.moves:
        return f"it answers easier grids, so it may have found no route here. The route {first.moves} is legal"
    return None


def _file_it_uses(program: Program, input: Input, deadline: Deadline, seconds: float) -> str | None:
    """Run it in a folder of its own, with the input under every likely name that its text holds."""
    words = tuple(os.path.abspath(word) if os.path.isfile(word) else word for word in program.command.words)
    texts = [program.source] if program.source else [Path(word) for word in words if os.path.isfile(word)]
    names = {name.decode() for text in texts for name in _INPUT_FILE.findall(text.read_bytes())}
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            Path(folder, name).write_text(text_of(input))
        moved = program._replace(command=program.command._replace(words=words, folder=folder))
        run = moved.run(input, deadline, seconds)
        for file in Path(folder).iterdir():
            if file.is_file() and lines_of(file.read_bytes()) == run.expected:
                return f"its answers are read from the file {file.name!r}"
    return "the input is put in a file that it names" if names and run.verdict == Verdict.ACCEPTED else None


def _stray_lines(run: Run) -> list[str]:
    """The other lines, if the expected ones are all there in order."""
    expected = set(run.expected)
    is_complete = [line for line in run.lines if line in expected] == run.expected
    return [line for line in run.lines if line not in expected] if is_complete else []
