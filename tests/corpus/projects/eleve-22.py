import random

noms = {"r": "rouge", "v": "vert", "b": "bleu", "j": "jaune", "o": "orange", "n": "noir"}

def Random_Combinaison():
    return random.sample(list(noms.values()), 4)

def Valeur_Utilisateur():
    Ligne = []
    while len(Ligne) < 4:
        print("Ligne :", Ligne, "-", len(Ligne), "pion(s)")
        for cle in noms:
            print(cle, "=", noms[cle], end="  ")
        Lettre = input("\nInitiale : ").lower()
        if Lettre in noms and noms[Lettre] not in Ligne:
            Ligne.append(noms[Lettre])
        else:
            print("Initiale fausse ou déjà prise")
    return Ligne

def Positionnement(Ligne, Secret):
    Etats = []
    for i in range(4):
        if Ligne[i] == Secret[i]:
            Etats.append("bien")
        elif Ligne[i] in Secret:
            Etats.append("mal")
        else:
            Etats.append("absent")
    return Etats

def Victoire(Ligne, Secret):
    return Ligne == Secret

print("MASTERMIND - 4 couleurs différentes à trouver - 10 lignes")
Secret = Random_Combinaison()
Message = "Perdu ! Le secret : " + " ".join(Secret)
for Tour in range(10):
    Ligne = Valeur_Utilisateur()
    Etats = Positionnement(Ligne, Secret)
    print(Etats.count("bien"), "bien placé(s) ;", Etats.count("mal"), "mal placé(s)")
    if Victoire(Ligne, Secret):
        Message = "Gagné !"
        break
print(Message)
