"""Le programme tire un prix entier entre 1 et 100, puis demande des propositions.

Après chacune, il dit si elle est trop petite ou trop grande. Quand le prix est trouvé, il affiche
le nombre d'essais et s'arrête.
"""

from random import randint

prix = randint(1, 100)
essais = 1
proposition = int(input("Votre proposition ? "))
while proposition != prix:
    if proposition < prix:
        print("Trop petit")
    else:
        print("Trop grand")
    proposition = int(input("Votre proposition ? "))
    essais = essais + 1
print("Gagné en", essais, "essais")
