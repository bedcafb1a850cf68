from random import sample

pions = ["rouge","vert","bleu","jaune","orange","noir"]

def random_combinaison() :
    solution = sample(pions,4)
    return solution

def victoire(solution,reponse) :
    gagne = False
    if solution == reponse :
        gagne = True
    return gagne

def valeur_utilisateur() :
    reponse = []
    while len(reponse) < 4 :
        print("Liste :",pions,"\nVos",len(reponse),"pions :",reponse)
        p = input("Quel pion ? ")
        if p in pions and p not in reponse :
            reponse.append(p)
        else
            print("Erreur de pion")
    return reponse

def positionnement(solution,reponse) :
    juste = 0
    presque = 0
    for n in range(4) :
        if reponse[n] == solution[n] :
            juste += 1
        elif reponse[n] in solution :
            presque += 1
    return juste,presque

print("Bonjour ! Il faut deviner 4 pions sans doublon en 10 manches.")
solution = random_combinaison()
for manche in range(10) :
    reponse = valeur_utilisateur()
    juste,presque = positionnement(solution,reponse)
    print("bien placés =",juste,"; mal placés =",presque)
    if victoire(solution,reponse) :
        break
if victoire(solution,reponse) :
    print("C'est gagné")
else :
    print("C'est perdu",solution)
