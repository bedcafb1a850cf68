from random import randrange

def random_combinaison():
    sac = ['rouge', 'vert', 'bleu', 'jaune', 'orange', 'noir']
    return [sac.pop(randrange(len(sac))) for _ in range(4)]

def victoire(c1, c2):
    return c1 == c2

def valeur_utilisateur():
    sac = ['rouge', 'vert', 'bleu', 'jaune', 'orange', 'noir']
    main = []
    while len(sac) > 2:
        print('En main (' + str(len(main)) + ') :', main, '| Dans le sac :', sac)
        pion = input('Je prends : ')
        if pion in sac:
            sac.remove(pion)
            main.append(pion)
        else:
            print("Il n'est pas dans le sac")
    return main

def positionnement(c1, c2):
    nb_bien = nb_mal = 0
    for i, pion in enumerate(c2):
        if pion == c1[i]:
            nb_bien += 1
        elif pion in c1:
            nb_mal += 1
    return nb_bien, nb_mal

def partie():
    mystere = random_combinaison()
    for t in range(10, 0, -1):
        print('Il reste', t, 'essais')
        main = valeur_utilisateur()
        if victoire(mystere, main):
            return 'Gagné :)'
        b, m = positionnement(mystere, main)
        print(b, 'bien placé(s) -', m, 'mal placé(s)')
    return 'Perdu :( ' + ' '.join(mystere)

print('Retrouve les 4 pions différents tirés du sac, dans le bon ordre.')
print(partie())
