"""Grades a whole Mastermind program, by playing it."""
