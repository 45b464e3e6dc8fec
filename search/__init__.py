"""Exact search for both puzzles."""
