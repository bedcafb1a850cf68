# Copie d'exemple, écrite pour le projet : elle se trompe quand un chiffre se répète.


def chiffres_gardes(ligne, masque):
    gardes = []
    for chiffre in ligne:
        if masque[ligne.index(chiffre)] == 1:
            gardes.append(chiffre)
    return gardes
