"""Mastermind : le programme du cours.

Il fonctionne déjà, avec les cinq fonctions de référence. À vous d'écrire les vôtres, une
par une : définissez-la sous l'import, puis vérifiez-la avec pions.verifier(votre_fonction).
"""

from pions import informations, positionnement, random_combinaison, valeur_utilisateur, victoire

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]
COUPS = 10


def main():
    print("But du jeu : trouver le code secret de l'ordinateur en", COUPS, "coups au plus.")
    print("Ce code compte 4 pions de couleurs différentes. Vous les saisirez un par un.")
    informations([], COULEURS)

    secret = random_combinaison(COULEURS)
    coup = 0
    gagne = False
    while coup < COUPS and not gagne:
        coup = coup + 1
        print()
        print("Coup", coup, "sur", COUPS)
        proposition = valeur_utilisateur(COULEURS)
        bien_places, mal_places = positionnement(secret, proposition)
        print("Bien placés :", bien_places, "- mal placés :", mal_places)
        gagne = victoire(secret, proposition)

    print()
    if gagne:
        print("Gagné !")
        points = coup
    else:
        print("Perdu.")
        points = COUPS + 1
    print("Le code secret était :", ", ".join(secret))
    print("Points de l'ordinateur :", points)


if __name__ == "__main__":
    main()
