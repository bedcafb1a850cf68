# Copie d'exemple, écrite pour le projet pions : ce n'est pas le travail d'un élève.
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
LONGUEUR = 4
