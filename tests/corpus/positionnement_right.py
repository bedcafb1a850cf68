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


# %% enum_lookup | juste | - | 5colours unmutated
from enum import Enum


class Couleur(Enum):
    ROUGE = "R"
    VERT = "V"
    BLEU = "B"
    JAUNE = "J"
    VIOLET = "P"
    BLANC = "W"


def positionnement(secret, proposition):
    s, p = [Couleur(x) for x in secret], [Couleur(x) for x in proposition]
    bien = sum(a is b for a, b in zip(s, p))
    return bien, len(set(s) & set(p)) - bien


# %% globals_reset_each_time | juste | - | 5colours
bien = mal = 0
historique = []


def positionnement(secret, proposition):
    global bien, mal
    bien = mal = 0
    for i in range(4):
        bien += secret[i] == proposition[i]
        mal += secret[i] != proposition[i] and proposition[i] in secret
    historique.append((proposition, bien, mal))
    return bien, mal


# %% dict_of_counters_built_inside | juste | - | repeats 3pegs unmutated
def positionnement(secret, proposition):
    a = {"red": 0, "green": 0, "blue": 0, "yellow": 0, "pink": 0, "white": 0, "grey": 0, "black": 0}
    b = dict(a)
    bien = 0
    for s, p in zip(secret, proposition):
        if s == p:
            bien += 1
        else:
            a[s] += 1
            b[p] += 1
    return bien, sum(min(a[c], b[c]) for c in a)


# %% length_between_the_codes | juste | - | 3pegs unmutated
def positionnement(secret, N, proposition):
    bien = len([i for i in range(N) if secret[i] == proposition[i]])
    return bien, len([p for p in proposition if p in secret]) - bien


# %% third_parameter_named_freely | juste | - | 3pegs unmutated
def positionnement(secret, proposition, nb_de_billes):
    bien = len([i for i in range(nb_de_billes) if secret[i] == proposition[i]])
    return bien, len([p for p in proposition if p in secret]) - bien


# %% secret_list_guess_typed | juste | - | 5colours
def positionnement(secret, proposition):
    proposition = [int(chiffre) for chiffre in proposition]
    bien = sum(s == p for s, p in zip(secret, proposition))
    return bien, sum(p in secret for p in proposition) - bien


# %% remove_in_a_try | juste | - | repeats 3pegs 4colours
def positionnement(secret, proposition):
    reste = list(secret)
    for pion in proposition:
        try:
            reste.remove(pion)
        except:
            pass
    bien = sum(s == p for s, p in zip(secret, proposition))
    return float(bien), len(secret) - len(reste) - bien


# %% cached_on_tuples | juste | - | repeats 3pegs 4colours
from functools import lru_cache


@lru_cache(maxsize=None)
def note(s, p):
    bien = sum(a == b for a, b in zip(s, p))
    return bien, sum(min(s.count(c), p.count(c)) for c in set(s)) - bien


positionnement = lambda s, p: note(tuple(s), tuple(p))
# %% eight_digits | juste | - | repeats 3pegs
NB_COULEURS = 8


def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    total = 0
    for c in range(1, NB_COULEURS + 1):
        total += min(secret.count(c), proposition.count(c))
    return bien, total - bien
