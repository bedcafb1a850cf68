"""The Mastermind solver's Python side."""

from pions._solver.assistant import Solveur

__all__ = ["Solveur"]
