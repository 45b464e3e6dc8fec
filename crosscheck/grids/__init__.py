"""Making grids: families, strategies, stored grids, edits and shrinking."""
