"""Ice Maze's reduced models."""
