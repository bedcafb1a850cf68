# TP Mastermind (L1)
import random
import sys

def random_combinaison(palette, taille):
    resultat = []
    while len(resultat) < taille:
        candidat = palette[int(random.random() * len(palette))]
        if candidat not in resultat:
            resultat.append(candidat)
    return resultat

def victoire(attendu, propose):
    erreurs = 0
    for i in range(len(attendu)):
        if attendu[i] != propose[i]:
            erreurs += 1
    return erreurs == 0

def valeur_utilisateur(palette, taille):
    propose = []
    while len(propose) < taille:
        print("[", len(propose), "/", taille, "]", propose, "palette :", palette)
        texte = input("couleur> ").strip()
        if texte in palette and texte not in propose:
            propose.append(texte)
        else:
            print("Erreur : entrée ignorée")
    return propose

def positionnement(attendu, propose):
    noirs, blancs = 0, 0
    for i in range(len(attendu)):
        if propose[i] in attendu:
            if propose[i] == attendu[i]:
                noirs += 1
            else:
                blancs += 1
    return noirs, blancs

if __name__ == '__main__':
    P = ['rouge', 'vert', 'bleu', 'jaune', 'orange', 'noir']
    print("Déterminez l'arrangement secret de 4 couleurs distinctes (10 essais).")
    attendu = random_combinaison(P, 4)
    for _ in range(10):
        propose = valeur_utilisateur(P, 4)
        if victoire(attendu, propose):
            print("Combinaison trouvée, vous gagnez.")
            sys.exit()
        noirs, blancs = positionnement(attendu, propose)
        print("Mal placés :", blancs, "\tBien placés :", noirs)
    print("Échec, vous perdez. Solution :", attendu)
