"""The course's functions as a beginner writes them. Repairs borrow a line or a test from them."""

MODELS = """\
import random

COULEURS, LONGUEUR = ["rouge", "vert", "bleu", "jaune", "orange", "noir"], 4

def random_combinaison():
    code, reste = [], list(COULEURS)
    random.shuffle(reste)
    while len(code) < LONGUEUR:
        couleur = random.choice(reste)
        if couleur not in code:
            code.append(couleur)
        reste.remove(couleur)
    return code

def victoire(secret, proposition):
    for i in range(len(secret)):
        if secret[i] != proposition[i]:
            return False
    return True

def positionnement(secret, proposition):
    bien, mal, restants = 0, 0, []
    for i in range(len(secret)):
        if secret[i] == proposition[i]:
            bien += 1
        else:
            restants.append(secret[i])
    for i in range(len(secret)):
        if secret[i] != proposition[i] and proposition[i] in restants:
            restants.remove(proposition[i])
            mal += 1
    return bien, mal

def informations(saisis):
    print("Pions saisis :", len(saisis))
    print("Votre ligne :", saisis)
    print("Couleurs au choix :", COULEURS)

def valeur_utilisateur():
    saisis = []
    while len(saisis) < LONGUEUR:
        pion = input("Votre pion : ")
        if pion in COULEURS and pion not in saisis:
            saisis.append(pion)
    return saisis

def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    for i in range(len(plateau)):
        if sum(plateau[i]) != ciblesLignes[i]:
            return False
    for j in range(len(plateau[0])):
        total = 0
        for i in range(len(plateau)):
            total += plateau[i][j]
        if total != ciblesColonnes[j]:
            return False
    return True
"""
