"""Lessons, puzzles and the tourney, apart from their windows."""
