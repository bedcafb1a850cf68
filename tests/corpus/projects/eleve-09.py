"""Mastermind - spécialité NSI"""
import random

NB_PIONS = 4
NB_ESSAIS = 10
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison() -> list:
    return random.sample(COULEURS, k=NB_PIONS)


def victoire(tentative: list, cible: list) -> bool:
    return all(t == c for t, c in zip(tentative, cible))


def informations(tentative: list) -> None:
    print(f"  {len(tentative)} pion(s) entré(s) : {' '.join(tentative)}")
    print("  Palette :", " ".join(COULEURS))


def valeur_utilisateur() -> list:
    tentative = []
    while len(tentative) < NB_PIONS:
        informations(tentative)
        saisie = input("  Pion : ").strip()
        if saisie not in COULEURS:
            print("  Couleur inconnue.")
            continue
        if saisie in tentative:
            print("  Couleur déjà utilisée.")
            continue
        tentative.append(saisie)
    return tentative


def positionnement(tentative: list, cible: list) -> tuple:
    places = len([i for i in range(NB_PIONS) if tentative[i] == cible[i]])
    communs = len([c for c in tentative if c in cible])
    return places, communs - places


def main():
    print(f"Objectif : ordonner {NB_PIONS} couleurs distinctes en {NB_ESSAIS} essais.")
    cible = random_combinaison()
    for numero in range(NB_ESSAIS):
        print(f"--- Essai {numero + 1}/{NB_ESSAIS} ---")
        tentative = valeur_utilisateur()
        print("Bien placés : {}, mal placés : {}".format(*positionnement(tentative, cible)))
        if victoire(tentative, cible):
            print("Vous remportez la partie !")
            return
    print("Partie perdue. Réponse :", ", ".join(cible))


if __name__ == "__main__":
    main()
