# Copie écrite pour le projet.
def pluies_de(nom_fichier, ville):
    pluies = []
    for ligne in open(nom_fichier):
        jour, nom, pluie = ligne.split(";")
        if nom == ville:
            pluies.append(int(pluie))
    return pluies


def plus_longue_secheresse(pluies):
    record = 0
    serie = 0
    for pluie in pluies:
        if pluie < 1:
            serie = 1 + serie
        else:
            serie = 0
        if serie > record:
            record = serie
    return record


def cumuls(pluies):
    resultat = [pluies[0]]
    for pluie in pluies[1:]:
        resultat.append(resultat[-1] + pluie)
    return resultat


def test_alerte():
    assert alerte(0) == "verte"
    assert alerte(39) == "verte"
    assert alerte(40) == "orange"
    assert alerte(79) == "orange"
    assert alerte(80) == "rouge"
    assert alerte(120) == "rouge"
