"""The Mastermind solver's Python side."""

from pions._solver.assistant import Solveur
from pions._solver.evaluation import evaluer_strategie
from pions._solver.student import ErreurStrategie

__all__ = ["ErreurStrategie", "Solveur", "evaluer_strategie"]
