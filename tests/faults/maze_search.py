from faults import Fault

FAULTS = [
    Fault(name, "ice", f"search/ice/{module}.py", passage, wrong)
    for name, module, passage, wrong in [
        ("the straight bound is too high", "dive", "attempt.prove(«rows + columns»)", "rows + columns + 2"),
        ("a crossing may not fill its block", "distances", "if «run > capacity»:", "run >= capacity"),
        (
            "a shorter run is not searched again",
            "distances",
            "= u8(«min(next_run, to_beat)»)",
            "to_beat * i64(next_run >= to_beat)",
        ),
        ("dominance ignores the counts", "dominance", "range(i64(STEPS), «length»)", "i64(COUNTS)"),
        ("dominance compares two counts", "dominance", "range(i64(STEPS), «length»)", "min(length, i64(COUNTS + 2))"),
        (
            "a label never steps straight back",
            "labelling",
            "if «distance != FAR» and steps <",
            "distance != FAR and (steps < 2 or neighbour != self._labels.items[self._labels.items[label + _PARENT]])",
        ),
        ("a new label unlinks its whole front", "dominance", "if «higher»:", "False"),
        ("any label closes its cell", "labelling", "if «not total»:", "True"),
        (
            "a label may not fill a block",
            "labelling",
            "if «count > i64(self._blocks.capacity[block])»:",
            "count > 0 and count >= i64(self._blocks.capacity[block])",
        ),
        (
            "the queue's bound is too high",
            "labelling",
            "attempt.prove(min(«self._shortest + 2 * key», ",
            "self._shortest + 4 * key",
        ),
        (
            "a count is carried over to another block",
            "labelling",
            "if «memory.block(parents_entry) == block»:",
            "parents_entry != END",
        ),
        (
            "a corner gives way to any ice",
            "skeleton",
            "return «self.blocks.at(opposite) in (NO_BLOCK, self.blocks.at(cell))»",
            "True",
        ),
        ("a cell with three ways out is a corner", "skeleton", "if «ways == 2» and", "ways >= 2"),
        (
            "a block that can just break is not counted",
            "skeleton",
            "> «i64(self.blocks.capacity[block])»",
            "i64(self.blocks.capacity[block]) + 1",
        ),
        ("a join may not fill a block", "joins", "if «count > capacity»:", "count >= capacity"),
        ("edges two apart clash", "joins", "opposite = edge + «4» * ", "8"),
        (
            "an edge that some label takes is forced",
            "tables",
            "if «not (in_all ^ in_any) >> bit & 1»",
            "table.size() < 3 or not (in_all ^ in_any) >> bit & 1",
        ),
        (
            "a forced edge is cut inside a block",
            "decomposition",
            "if «not (self._skeleton.is_counted(edge >> 2) and self._skeleton.is_counted(back >> 2))»:",
            "True",
        ),
        (
            "only a table's first labels stay in play",
            "tables",
            "«table.end_row»):\n                stack.push",
            "min(table.end_row, table.first_row + 4)",
        ),
        # These show only on blocks of over 20 cells.
        (
            "a crossing may not fill a large block",
            "distances",
            "if «run > capacity»:",
            "run > capacity - i64(capacity > 10)",
        ),
        (
            "a label may not fill a large block",
            "labelling",
            "if «count > i64(self._blocks.capacity[block])»:",
            "count > 10 and count >= i64(self._blocks.capacity[block]) or count > i64(self._blocks.capacity[block])",
        ),
    ]
]
FAULTS.append(
    Fault(
        "a large block's tally stops at ten",
        "ice",
        "puzzles/blocks.py",
        "self.used[block] = «used + 1»",
        "min(used + 1, i32(10))",
    )
)
