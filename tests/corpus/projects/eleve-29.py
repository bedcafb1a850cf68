from random import sample
liste=["rouge","vert","bleu","jaune","orange","noir"]

def random_combi():
    c=sample(liste,4)
    return c

def valeur_utilisateur():
    v=[]
    while len(v)<4:
        print("couleur dispo",liste)
        print("tes",len(v),"couleur",v)
        r=input("ta couleur:")
        if r in liste and r not in v:
            v.append(r)
        else:
            print("recommence")
    return v

def positionnement(c,v):
    bien=0
    mal=0
    # comparer les deux listes
    for i in range(4):
        pass

def victoire(c,v):
    if c==v:
        return "gagné"
    else:
        return "pas gagné"

print("bienvenu au mastermind trouve les 4 couleur en 10 essai")
c=random_combi()
essai=0
while essai<10:
    v=valeur_utilisateur()
    print(positionnement(c,v))
    if victoire(c,v)=="gagné":
        print("tu a gagné")
        break
    print("essaye encore")
    essai+1
if essai==10:
    print("tu a perdu",c)
