# %% two_passes | juste | - | repeats 4colours
def positionnement(secret, proposition):
    s = list(secret)
    p = list(proposition)
    bien = 0
    mal = 0
    for i in range(len(s)):
        if s[i] == p[i]:
            bien += 1
            s[i] = "pris"
            p[i] = "vu"
    for pion in p:
        if pion in s:
            mal += 1
            s.remove(pion)
    return bien, mal


# %% course_classic | juste | - | course
def positionnement(combinaison, essai):
    bien_place = 0
    mal_place = 0
    for i in range(4):
        if essai[i] == combinaison[i]:
            bien_place = bien_place + 1
        elif essai[i] in combinaison:
            mal_place = mal_place + 1
    return (bien_place, mal_place)


# %% counter | juste | - | repeats holes 3pegs 4colours
from collections import Counter


def positionnement(secret, proposition):
    bien = sum(a == b for a, b in zip(secret, proposition))
    communs = sum((Counter(secret) & Counter(proposition)).values())
    return bien, communs - bien


# %% own_palette | juste | - | course
COULEURS = ["Rouge", "Bleu", "Vert", "Jaune", "Violet", "Blanc"]


def positionnement(secret, proposition):
    bien = len([i for i in range(4) if secret[i] == proposition[i]])
    total = 0
    for couleur in COULEURS:
        total += min(secret.count(couleur), proposition.count(couleur))
    return bien, total - bien


# %% ints_as_indices | juste | - | course
def positionnement(secret, proposition):
    reste_s = [0] * 6
    reste_p = [0] * 6
    noirs = 0
    for i in range(4):
        if secret[i] == proposition[i]:
            noirs += 1
        else:
            reste_s[secret[i]] += 1
            reste_p[proposition[i]] += 1
    return noirs, sum(map(min, reste_s, reste_p))


# %% ints_from_one | juste | - | course
def positionnement(secret, proposition):
    bien = sum(1 for i in range(4) if secret[i] == proposition[i])
    total = 0
    for chiffre in range(1, 7):
        total += min(secret.count(chiffre), proposition.count(chiffre))
    return [bien, total - bien]


# %% letters_in_a_literal | juste | - | course
def positionnement(secret, proposition):
    bien = sum(x == y for x, y in zip(secret, proposition))
    total = sum(min(secret.count(c), proposition.count(c)) for c in "RVBJON")
    return bien, total - bien


# %% one_string | juste | - | course
def positionnement(secret, proposition):
    proposition = proposition.upper()
    bien = mal = 0
    for i, lettre in enumerate(proposition):
        if secret.find(lettre) == i:
            bien += 1
        elif secret.find(lettre) != -1:
            mal += 1
    return bien, mal


# %% one_string_replaced | juste | - | repeats letters 4colours
def positionnement(code, essai):
    reste_code = ""
    reste_essai = ""
    for k in range(len(code)):
        if code[k] != essai[k]:
            reste_code += code[k]
            reste_essai += essai[k]
    blancs = 0
    for lettre in reste_essai:
        if lettre in reste_code:
            blancs += 1
            reste_code = reste_code.replace(lettre, "", 1)
    return len(code) - len(reste_essai), blancs


# %% pair | juste | - | repeats 3pegs 4colours
def bien_places(secret, proposition):
    n = 0
    for i in range(len(secret)):
        if secret[i] == proposition[i]:
            n += 1
    return n


def mal_places(secret, proposition):
    n = 0
    for couleur in set(secret):
        n += min(secret.count(couleur), proposition.count(couleur))
    return n - bien_places(secret, proposition)


# %% pair_that_marks | juste | - | repeats 3pegs 4colours
def bien_places(secret, proposition):
    return len([1 for a, b in zip(secret, proposition) if a == b])


def mal_places(secret, proposition):
    for i in range(len(secret) - 1, -1, -1):
        if secret[i] == proposition[i]:
            del secret[i]
            del proposition[i]
    n = 0
    for pion in proposition:
        if pion in secret:
            secret.remove(pion)
            n += 1
    return n


# %% guess_first | juste | - | repeats 3pegs 4colours
def positionnement(essai, solution):
    utilisé = [essai[i] == solution[i] for i in range(len(essai))]
    trouvés = utilisé.count(True)
    déplacés = 0
    for i in range(len(essai)):
        if essai[i] == solution[i]:
            continue
        for j in range(len(solution)):
            if not utilisé[j] and essai[i] == solution[j]:
                utilisé[j] = True
                déplacés += 1
                break
    return trouvés, déplacés


# %% recursive | juste | - | repeats 3pegs 4colours
def communs(a, b):
    if a == []:
        return 0
    if a[0] in b:
        i = b.index(a[0])
        return 1 + communs(a[1:], b[:i] + b[i + 1 :])
    return communs(a[1:], b)


def exacts(a, b):
    if len(a) == 0:
        return 0
    return (a[0] == b[0]) + exacts(a[1:], b[1:])


def positionnement(secret, proposition):
    n = exacts(secret, proposition)
    return n, communs(secret, proposition) - n


# %% numpy_arrays | juste | - | repeats ints 3pegs 4colours
import numpy as np


def positionnement(secret, proposition):
    s, p = np.array(secret), np.array(proposition)
    bien = np.sum(s == p)
    total = np.minimum(np.bincount(s, minlength=10), np.bincount(p, minlength=10)).sum()
    return np.array([bien, total - bien])


# %% with_a_class | juste | - | repeats 3pegs 4colours
class Code:
    def __init__(self, pions):
        self.pions = pions

    def exacts(self, autre):
        return sum(1 for a, b in zip(self.pions, autre.pions) if a == b)

    def communs(self, autre):
        return sum(min(self.pions.count(c), autre.pions.count(c)) for c in set(self.pions))


def positionnement(secret, proposition):
    s, p = Code(secret), Code(proposition)
    return s.exacts(p), s.communs(p) - s.exacts(p)


# %% overwrites_its_arguments | juste | - | repeats 4colours
def positionnement(secret, proposition):
    b = m = 0
    for i in range(4):
        if secret[i] == proposition[i]:
            b += 1
            secret[i] = -1
            proposition[i] = -2
    for i in range(4):
        for j in range(4):
            if proposition[i] == secret[j]:
                m += 1
                secret[j] = -1
                proposition[i] = -2
    return b, m


# %% leftover_print | juste | - | 4colours 3pegs
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(len(secret)):
        print("je regarde", i, proposition[i])
        if proposition[i] in secret:
            if secret.index(proposition[i]) == i:
                bien += 1
            else:
                mal += 1
    print("Bien placés :", bien, "Mal placés :", mal)
    return bien, mal


# %% sets_without_repeats | juste | - | 5colours
def positionnement(secret, proposition):
    bien = len(set(enumerate(secret)) & set(enumerate(proposition)))
    return bien, len(set(secret) & set(proposition)) - bien


# %% optional_parameter | juste | - | repeats 3pegs 4colours
def positionnement(secret, proposition, bavard=False):
    stock = {}
    bien = 0
    for s, p in zip(secret, proposition):
        if s == p:
            bien += 1
        else:
            stock[s] = stock.get(s, 0) + 1
    mal = 0
    for s, p in zip(secret, proposition):
        if s != p and stock.get(p, 0) > 0:
            stock[p] -= 1
            mal += 1
    if bavard:
        print(bien, mal)
    return bien, mal


# %% named_tuple_and_global_length | juste | - | 5colours
from collections import namedtuple

NB_PIONS = 4
Score = namedtuple("Score", "rouges blancs")


def positionnement(secret, proposition):
    assert len(secret) == NB_PIONS and len(proposition) == NB_PIONS
    rouges = blancs = i = 0
    while i < NB_PIONS:
        j = 0
        while j < NB_PIONS:
            if secret[i] == proposition[j] and i == j:
                rouges += 1
            if secret[i] == proposition[j] and i != j:
                blancs += 1
            j += 1
        i += 1
    return Score(rouges, blancs)


# %% sorted_merge | juste | - | repeats 3pegs 4colours
def positionnement(secret, proposition):
    bien = sum(map(lambda a, b: a == b, secret, proposition))
    a, b = sorted(secret), sorted(proposition)
    total = 0
    while a and b:
        if a[-1] == b[-1]:
            total += 1
            a.pop()
            b.pop()
        elif a[-1] > b[-1]:
            a.pop()
        else:
            b.pop()
    return bien, total - bien
