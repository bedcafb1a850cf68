from random import *
couleur=['rouge','vert','bleu','jaune','orange','noir']

def random_combinaison():
    l=[]
    while len(l)!=4:
        x=couleur[randint(0,5)]
        if x not in l:
            l.append(x)
    return l

ordi=random_combinaison()

def valeur_utilisateur():
    l=[]
    while len(l)!=4:
        print("tu as mis",len(l),"pions",l,"choisis dans",couleur)
        x=input()
        if x not in couleur:
            print("sa n'existe pas")
        elif x in l:
            print("deja mis")
        else:
            l.append(x)
    return l

def victoire(l):
    if l==ordi:
        return True
    else:
        return False

def positionnement(l):
    a=0
    b=0
    for i in range(4):
        for j in range(4):
            if l[i]==ordi[j]:
                if i==j:
                    a=a+1
                else:
                    b=b+1
    print("bien placé :",a)
    print("mal placé :",b)

print("salut, devine mes 4 couleurs (pas de doubles), tu as 10 vies")
vie=10
while vie>0:
    moi=valeur_utilisateur()
    positionnement(moi)
    if victoire(moi)==True:
        print("GG tu as gagné")
        break
    vie=vie-1
if vie==0:
    print("game over c'etait",ordi)
