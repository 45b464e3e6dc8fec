"""Plants many faults in one copy of the source. The variable `PLANTED_FAULT` then picks the one that acts."""

import ast
import re
from collections import defaultdict

from faults import garden_search, large_values, maze_search, models, plain_twins, shared

FAULTS = [
    fault for kind in (maze_search, garden_search, models, shared, plain_twins, large_values) for fault in kind.FAULTS
]

_SWITCH = """import os
from typing import Final

from mypy_extensions import i64

PLANTED: Final[i64] = int(os.environ.get("PLANTED_FAULT", "-1"))
"""


def span_of(fault, source):
    before, right, after = re.split("[«»]", fault.passage)
    assert source.count(before + right + after) == 1, f"the passage of '{fault.name}' must occur once"
    for expression in right, fault.wrong:
        ast.parse(f"({expression})", fault.name, "eval")
    start = source.index(before + right + after) + len(before)
    return start, start + len(right)


def plant(root):
    """`root` holds the folders `puzzles`, `search` and `models`. A fault's number is its place in `FAULTS`."""
    (root / "puzzles" / "planted.py").write_text(_SWITCH)
    for file in {fault.file for fault in FAULTS}:
        source = (root / file).read_text("utf-8")
        insertions = defaultdict(str)
        spans = [(span_of(fault, source), number) for number, fault in enumerate(FAULTS) if fault.file == file]
        for (start, end), number in sorted(spans, key=lambda span: span[0][0] - span[0][1]):  # the outer ones first
            insertions[start] += f"(({FAULTS[number].wrong}) if PLANTED == {number} else ("
            insertions[end] += "))"
        first_import = re.search(r"^(from \S+ import|import \w+( as \w+)?$)", source, re.MULTILINE).start()
        insertions[first_import] = "from treadlight.puzzles.planted import PLANTED\n"
        for at in sorted(insertions, reverse=True):
            source = source[:at] + insertions[at] + source[at:]
        (root / file).write_text(source, "utf-8")
