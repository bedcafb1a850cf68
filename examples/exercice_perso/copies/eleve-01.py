# Copie d'exemple, écrite pour le projet.


def chiffres_gardes(ligne, masque):
    gardes = []
    for i in range(len(ligne)):
        if masque[i] == 1:
            gardes.append(ligne[i])
    return gardes
