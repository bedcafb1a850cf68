# Copie écrite pour le projet.
import csv


def pluies_de(nom_fichier, ville):
    pluies = []
    with open(nom_fichier, encoding="utf-8") as fichier:
        for ligne in csv.DictReader(fichier, delimiter=";"):
            if ligne["ville"] == ville:
                pluies.append(ligne["pluie"])
    return pluies


def plus_longue_secheresse(pluies):
    record = 0
    serie = 0
    for pluie in pluies:
        if pluie == 0:
            serie = serie + 1
        else:
            serie = 1
        if serie > record:
            record = serie
    return record


def cumuls(pluies):
    total = 0
    resultat = []
    for pluie in pluies:
        resultat.append(total)
        total = total + pluie
    return resultat


def test_alerte():
    assert alerte(10) == "verte"
    assert alerte(55) == "orange"
    assert alerte(100) == "rouge"
