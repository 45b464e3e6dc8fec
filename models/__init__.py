"""Integer linear models of both puzzles, and the solvers that take them. Read `plain.py` first."""
