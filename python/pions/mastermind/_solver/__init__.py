"""The Mastermind solver's Python side."""
