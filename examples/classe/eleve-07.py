# Copie d'exemple, écrite pour le projet pions : ce n'est pas le travail d'un élève.
import tkinter
import pygame
import random

COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def random_combinaison():
    return random.sample(COULEURS, 4)


def victoire(secret, proposition):
    return secret == proposition


def afficher(essai)
    print("Vous avez joué", essai)


def positionnement(code, essai):
    bien_placés = 0
    mal_placés = 0
    for i in range(4):
        if essai[i] == code[i]:
            bien_placés += 1
        elif essai[i] in code:
            mal_placés += 1
    print(bien_placés, mal_placés)


def valeur_utilisateur():
    pions = []
    while len(pions) < 4:
        couleur = input("Couleur du pion " + str(len(pions) + 1) + " : ")
        if couleur in COULEURS and couleur not in pions:
            pions.append(couleur)
        else:
            print("Couleur refusée, recommencez.")
    return pions


def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    lignes = [sum(ligne) for ligne in plateau]
    colonnes = [sum(colonne) for colonne in zip(*plateau)]
    return lignes == ciblesLignes and colonnes == ciblesColonnes


fenetre = tkinter.Tk()
fenetre.title("Mastermind")
fenetre.mainloop()
