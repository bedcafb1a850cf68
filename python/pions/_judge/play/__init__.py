"""Grading a whole Mastermind program, by playing it."""
