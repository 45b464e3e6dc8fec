"""Exact search for Ice Maze. Start at `solve`."""
