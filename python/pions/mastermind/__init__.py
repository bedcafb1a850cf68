"""Le Mastermind : ses règles, ses parties et ses stratégies.

jouer() lance une partie au clavier. Partie et Match se pilotent depuis un programme.
"""

from pions._core import Regles
from pions._core.games import Match, Partie
from pions.mastermind._clickable import plateau_cliquable
from pions.mastermind._solo import jouer
from pions.mastermind._solver.assistant import Solveur
from pions.mastermind._solver.evaluation import evaluer_strategie
from pions.mastermind._solver.student import ErreurStrategie

__all__ = [
    "ErreurStrategie",
    "Match",
    "Partie",
    "Regles",
    "Solveur",
    "evaluer_strategie",
    "jouer",
    "plateau_cliquable",
]
