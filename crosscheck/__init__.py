"""Checks solvers against each other, and other programs against them. It is handed its solvers."""
