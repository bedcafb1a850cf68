import random

ensemble_couleurs = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]

# Question 1
def random_combinaison():
    combinaison = list(ensemble_couleurs)
    random.shuffle(combinaison)
    combinaison.pop()
    combinaison.pop()
    return combinaison

# Question 2
def victoire(combinaison_secrete, combinaison_joueur):
    resultat = combinaison_secrete == combinaison_joueur
    return resultat

# Question 3
def valeur_utilisateur():
    combinaison = ["", "", "", ""]
    case = 0
    while case < 4:
        print("Cases remplies :", case, combinaison[:case])
        print("Couleurs autorisées :", ensemble_couleurs)
        reponse = input("Quelle couleur voulez-vous ? ").lower()
        if reponse in ensemble_couleurs and reponse not in combinaison:
            combinaison[case] = reponse
            case = case + 1
        else:
            print("Merci de choisir une autre couleur.")
    return combinaison

# Question 4
def positionnement(combinaison_secrete, combinaison_joueur):
    bien_places = 0
    absents = 0
    for case in range(4):
        if combinaison_joueur[case] == combinaison_secrete[case]:
            bien_places = bien_places + 1
        if combinaison_joueur[case] not in combinaison_secrete:
            absents = absents + 1
    return bien_places, 4 - bien_places - absents

# Question 6
def mastermind():
    print("Retrouvez les 4 couleurs différentes de l'ordinateur en 10 essais au plus.")
    secrete = random_combinaison()
    for essai in range(10):
        joueur = valeur_utilisateur()
        if victoire(secrete, joueur):
            print("Félicitations, vous avez gagné.")
            return
        indices = positionnement(secrete, joueur)
        print("Nombre de pions bien placés :", indices[0])
        print("Nombre de pions mal placés :", indices[1])
    print("Vous avez perdu. La réponse était :", secrete)

mastermind()
