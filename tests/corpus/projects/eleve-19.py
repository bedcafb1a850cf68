import random

DISPO = "rouge vert bleu jaune orange noir".split()

def random_combination():
    return random.sample(DISPO, 4)

def valeurs_utilisateur():
    # on tape tout d'un coup c'est plus pratique
    while True:
        print("Couleurs :", *DISPO)
        guess = input("4 couleurs séparées par des espaces : ").lower().split()
        if len(guess) != 4:
            print("Il en faut exactement 4")
        elif len(set(guess)) < 4:
            print("Doublons interdits")
        elif not set(guess) <= set(DISPO):
            print("Une des couleurs n'existe pas")
        else:
            return guess

def position(guess, answer):
    good = 0
    wrong = 0
    for g, a in zip(guess, answer):
        if g == a:
            good += 1
        elif g in answer:
            wrong += 1
    return good, wrong

def win(guess, answer):
    return guess == answer

def main():
    print("Trouve la combinaison de 4 couleurs différentes, tu as 10 rounds")
    answer = random_combination()
    for r in range(1, 11):
        print("\nROUND", r)
        guess = valeurs_utilisateur()
        if win(guess, answer):
            print("VICTOIRE")
            break
        good, wrong = position(guess, answer)
        print(f"bien placés: {good} mal placés: {wrong}")
    else:
        print("PERDU", answer)

main()
