"""The answers to the exercise notebooks, as a student would write them, and how to fill them in."""

import ast
import json
import random
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def notebook(name):
    return json.loads((EXAMPLES / f"{name}.ipynb").read_text(encoding="utf-8"))


def tagged(content, tag):
    return [cell for cell in content["cells"] if tag in cell["metadata"].get("tags", ())]


def filled(name, **other_answers):
    """The notebook with each answer cell replaced by this file's function of the same name."""
    text = Path(__file__).read_text(encoding="utf-8")
    functions = (node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef))
    answers = {node.name: ast.get_source_segment(text, node) for node in functions}
    content = notebook(name)
    for cell in tagged(content, "reponse"):
        function = ast.parse("".join(cell["source"])).body[0].name
        cell["source"] = {**answers, **other_answers}[function].splitlines(keepends=True)
    return content


def victoire(secret, proposition):
    return secret == proposition


def random_combinaison():
    code = []
    while len(code) < 4:
        couleur = random.choice(COULEURS)
        if couleur not in code:
            code.append(couleur)
    return code


def bien_places(secret, proposition):
    total = 0
    for i in range(len(secret)):
        if secret[i] == proposition[i]:
            total += 1
    return total


def positionnement(secret, proposition):
    mal = 0
    for i in range(len(secret)):
        if proposition[i] in secret and proposition[i] != secret[i]:
            mal += 1
    return bien_places(secret, proposition), mal


def informations(saisis):
    print("Vous avez saisi", len(saisis), "pions :", *saisis)
    print("Couleurs au choix :", *[couleur for couleur in COULEURS if couleur not in saisis])


def valeur_utilisateur():
    saisis = []
    while len(saisis) < 4:
        informations(saisis)
        couleur = input("Votre pion : ")
        if couleur in COULEURS and couleur not in saisis:
            saisis.append(couleur)
        else:
            print("Saisie refusée.")
    return saisis


def partie():
    print("Trouvez les 4 couleurs du code secret de l'ordinateur, en 10 coups au plus.")
    secret = random_combinaison()
    for _ in range(10):
        proposition = valeur_utilisateur()
        bien, mal = positionnement(secret, proposition)
        print("Bien placés :", bien, "- mal placés :", mal)
        if victoire(secret, proposition):
            print("Bravo, vous avez gagné !")
            return
    print("Perdu. Le code était :", *secret)


def somme_ligne(plateau, i):
    return sum(plateau[i])


def somme_colonne(plateau, j):
    return sum(ligne[j] for ligne in plateau)


def teste_solution(plateau, ciblesLignes, ciblesColonnes):
    lignes = [somme_ligne(plateau, i) for i in range(len(plateau))]
    colonnes = [somme_colonne(plateau, j) for j in range(len(plateau[0]))]
    return lignes == ciblesLignes and colonnes == ciblesColonnes


def appliquer(chiffres, masque):
    return [chiffres[i] * masque[i] for i in range(len(chiffres))]


def binaire(n, taille):
    bits = []
    for _ in range(taille):
        bits.insert(0, n % 2)
        n = n // 2
    return bits


def masques_valides(chiffres, cible):
    valides = []
    for n in range(2 ** len(chiffres)):
        masque = binaire(n, len(chiffres))
        if sum(appliquer(chiffres, masque)) == cible:
            valides.append(masque)
    return valides


def resoudre(plateau, ciblesLignes, ciblesColonnes):
    debuts = [[]]
    for chiffres, cible in zip(plateau, ciblesLignes):
        lignes = [appliquer(chiffres, masque) for masque in masques_valides(chiffres, cible)]
        debuts = [[*debut, ligne] for debut in debuts for ligne in lignes]
    for essai in debuts:
        if teste_solution(essai, ciblesLignes, ciblesColonnes):
            return essai
    return None
