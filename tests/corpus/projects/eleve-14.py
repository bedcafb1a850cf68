# -*- coding: utf-8 -*-
import random

# ---------- variables ----------
couleurs_jeu = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

# ---------- fonctions ----------
def random_combinaison():
    # entrée : rien / sortie : liste
    while True:
        comb = [random.choice(couleurs_jeu) for i in range(4)]
        if len(set(comb)) == 4:
            return comb

def victoire(comb_ordi, comb_joueur):
    # entrée : 2 listes / sortie : booléen
    return positionnement(comb_ordi, comb_joueur)[0] == 4

def valeur_utilisateur():
    # entrée : rien / sortie : liste
    comb = []
    nb = 0
    while nb < 4:
        print("Nombre de pions :", nb, comb)
        print("Vous pouvez jouer :", ", ".join(couleurs_jeu))
        valeur = input("Saisir une couleur : ")
        if couleurs_jeu.count(valeur) == 1 and comb.count(valeur) == 0:
            comb.append(valeur)
            nb += 1
        else:
            print("Valeur refusée")
    return comb

def positionnement(comb_ordi, comb_joueur):
    # entrée : 2 listes / sortie : 2 entiers
    i = bien_place = mal_place = 0
    while i < 4:
        if comb_ordi[i] == comb_joueur[i]:
            bien_place += 1
        elif comb_ordi[i] in comb_joueur:
            mal_place += 1
        i += 1
    return bien_place, mal_place

# ---------- programme ----------
print("But : découvrir une suite de 4 couleurs sans répétition. 10 propositions autorisées.")
comb_ordi = random_combinaison()
etat = "perdu"
for coup in range(10):
    comb_joueur = valeur_utilisateur()
    print("Pions bien placés : %d\nPions mal placés : %d" % positionnement(comb_ordi, comb_joueur))
    if victoire(comb_ordi, comb_joueur):
        etat = "gagné"
        break
print("Vous avez", etat, "! C'était", comb_ordi)
