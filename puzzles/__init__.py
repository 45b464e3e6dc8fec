"""The rules of both puzzles, their text formats, and what every backend hands back."""
