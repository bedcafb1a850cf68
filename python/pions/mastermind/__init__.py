"""Le Mastermind : ses règles, ses parties et ses stratégies."""

from pions._core import Regles

__all__ = ["Regles"]
