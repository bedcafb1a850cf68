"""Le juste prix : deux programmes au clavier. Sujet écrit pour le projet."""

from pions import Exercice

CAISSE = Exercice("caisse.py", exemples=[["12", "30", "5", "0"], ["8", "0"]])
JUSTE_PRIX = Exercice("juste_prix.py", exemples=[["50", "90", "85"]], exige="while")
