"""The solvers: each takes a model and gives an outcome, within the limits."""
