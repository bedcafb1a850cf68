import random
Couleurs=["rouge","vert","bleu","jaune","orange","noir"]

def random_combinaison():
    return(random.sample(Couleurs,4))

def valeur_utilisateur():
    L=[]
    for i in range(1,5):
        print("les couleurs sont",Couleurs)
        print("vous avez",len(L),"pions",L)
        c=input("pion numero "+str(i)+" : ")
        L.append(c)
    return(L)

def positionnement(S,L):
    bien=0
    mal=0
    for i in range(4):
        if L[i]==S[i]:
            bien=bien+1
        if L[i] in S:
            mal=mal+1
    return(bien,mal)

def victoire(S,L):
    if S==L:
        return(True)
    return(False)

#le jeu
print("regles: trouver 4 couleurs differentes dans l'ordre, 10 essais")
S=random_combinaison()
for e in range(10):
    L=valeur_utilisateur()
    if victoire(S,L):
        print("vous avez gagner")
        break
    x,y=positionnement(S,L)
    print("vous avez",x,"bien placer et",y,"mal placer")
    if e==9:
        print("vous avez perdu",S)
