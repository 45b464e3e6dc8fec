"""CP-SAT formulations of both puzzles."""
