import random
coul = ["rouge","vert","bleu","jaune","orange","noir"]
def random_combinaison():
  t = []
  for i in range(4):
    c = random.choice(coul)
    while c in t:
      c = random.choice(coul)
    t.append(c)
  return t
def victoire(t1,t2):
  return t1==t2
def valeur_utilisateur():
  t = []
  while len(t)<4:
    print(coul)
    print(len(t),"pion(s)",t)
    c = input("coul? ")
    if c in coul and c not in t:
      t.append(c)
    else:
      print("non")
  return t
def positionnement(t1,t2):
  bp = 0
  mp = 0
  for i in range(4):
    if t1[i]==t2[i]: bp+=1
    elif t2[i] in t1: mp+=1
  return bp,mp
#fait sur la calculatrice
print("Trouve 4 couleurs diff en 10 essais")
s = random_combinaison()
n = 0
while n<10:
  p = valeur_utilisateur()
  if victoire(s,p): break
  r = positionnement(s,p)
  print("bien:",r[0],"mal:",r[1])
  n+=1
if n<10: print("gagne")
else: print("perdu",s)
