"""Exact search for Be Wary of Roses. Start at `solve`."""
