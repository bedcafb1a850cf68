# %% any_present_elif | faux | present_donc_mal_place | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(len(secret)):
        if proposition[i] == secret[i]:
            bien += 1
        elif proposition[i] in secret:
            mal += 1
    return bien, mal


# %% any_present_subtracted | faux | present_donc_mal_place | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    return [bien, len([p for p in proposition if secret.count(p) > 0]) - bien]


# %% every_pair_nested | faux | toutes_les_paires | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(len(secret)):
        for j in range(len(secret)):
            if secret[i] == proposition[j]:
                if i == j:
                    bien += 1
                else:
                    mal += 1
    return bien, mal


# %% every_pair_counted | faux | toutes_les_paires | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    return bien, sum(secret.count(p) for p in proposition) - bien


# %% every_pair_but_the_well_placed | faux | toutes_les_paires | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(len(secret)):
        if proposition[i] == secret[i]:
            bien += 1
        else:
            for pion in secret:
                if pion == proposition[i]:
                    mal += 1
    return bien, mal


# %% leftovers_never_used_up | faux | doublons_mal_places | repeats 4colours mirrored
def positionnement(secret, proposition):
    reste_s, reste_p = [], []
    for s, p in zip(secret, proposition):
        if s != p:
            reste_s.append(s)
            reste_p.append(p)
    return len(secret) - len(reste_s), len([p for p in reste_p if p in reste_s])


# %% only_exact_matches_marked | faux | doublons_mal_places | repeats 4colours mirrored
def positionnement(secret, proposition):
    copie = secret[:]
    bien = mal = 0
    for i in range(len(secret)):
        if secret[i] == proposition[i]:
            bien += 1
            copie[i] = "X"
    for i in range(len(secret)):
        if secret[i] != proposition[i] and proposition[i] in copie:
            mal += 1
    return bien, mal


# %% well_placed_colours_excluded | faux | doublons_mal_places | repeats 4colours mirrored
def positionnement(secret, proposition):
    trouves = [p for s, p in zip(secret, proposition) if s == p]
    mal = 0
    for pion in proposition:
        if pion in secret and pion not in trouves:
            mal += 1
    return len(trouves), mal


# %% exact_match_left_in_the_guess | faux | bien_place_reutilise | repeats 4colours mirrored
def positionnement(secret, proposition):
    reste = []
    bien = mal = 0
    for i in range(len(secret)):
        if secret[i] == proposition[i]:
            bien += 1
        else:
            reste.append(secret[i])
    for pion in proposition:
        if pion in reste:
            mal += 1
            reste.remove(pion)
    return bien, mal


# %% exact_match_marked_on_one_side | faux | bien_place_reutilise | repeats 4colours mirrored
def positionnement(secret, proposition):
    pris = [s == p for s, p in zip(secret, proposition)]
    bien, mal = sum(pris), 0
    for i in range(len(secret)):
        for j in range(len(secret)):
            if not pris[j] and proposition[i] == secret[j]:
                pris[j] = True
                mal += 1
                break
    return bien, mal


# %% sets_minus_exact | faux | couleur_comptee_une_fois | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    return bien, len(set(secret) & set(proposition)) - bien


# %% colours_already_seen | faux | couleur_comptee_une_fois | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien, mal = [], []
    for i in range(len(secret)):
        if secret[i] == proposition[i] and proposition[i] not in bien:
            bien.append(proposition[i])
    for pion in proposition:
        if pion in secret and pion not in bien and pion not in mal:
            mal.append(pion)
    return len(bien), len(mal)


# %% sets_of_leftovers | faux | couleur_comptee_une_fois | repeats 4colours mirrored
def positionnement(secret, proposition):
    rates = [i for i in range(len(secret)) if secret[i] != proposition[i]]
    communes = {secret[i] for i in rates} & {proposition[i] for i in rates}
    return len(secret) - len(rates), len(communes)


# %% if_for_elif | faux | bien_places_recomptes | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(len(secret)):
        if proposition[i] == secret[i]:
            bien += 1
        if proposition[i] in secret:
            mal += 1
    return bien, mal


# %% pair_present_includes_exact | faux | bien_places_recomptes | repeats 4colours
def bien_places(secret, proposition):
    return sum(s == p for s, p in zip(secret, proposition))


def mal_places(secret, proposition):
    return sum(p in secret for p in proposition)


# %% one_pass_remove | faux | un_seul_passage | repeats 4colours mirrored
def positionnement(secret, proposition):
    reste = list(secret)
    bien = mal = 0
    for i in range(len(secret)):
        if proposition[i] == secret[i]:
            bien += 1
            if proposition[i] in reste:
                reste.remove(proposition[i])
        elif proposition[i] in reste:
            mal += 1
            reste.remove(proposition[i])
    return bien, mal


# %% one_pass_stock | faux | un_seul_passage | repeats 4colours mirrored
def positionnement(secret, proposition):
    stock = {c: secret.count(c) for c in secret}
    bien = mal = 0
    for s, p in zip(secret, proposition):
        if s == p:
            bien += 1
            stock[p] -= 1
        elif stock.get(p, 0) > 0:
            mal += 1
            stock[p] -= 1
    return bien, mal


# %% one_pass_overwrites | faux | un_seul_passage | repeats 4colours mirrored
def positionnement(secret, proposition):
    s = secret.copy()
    bien = mal = 0
    for i in range(len(s)):
        if proposition[i] == s[i]:
            bien += 1
            s[i] = ""
        elif proposition[i] in s:
            mal += 1
            s[s.index(proposition[i])] = ""
    return bien, mal


# %% index_on_both | faux | index_premiere_occurrence | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for pion in proposition:
        if pion in secret:
            if proposition.index(pion) == secret.index(pion):
                bien += 1
            else:
                mal += 1
    return bien, mal


# %% index_on_the_secret | faux | index_premiere_occurrence | repeats 4colours mirrored
def positionnement(secret, proposition):
    places = [secret.index(p) == i for i, p in enumerate(proposition) if p in secret]
    return places.count(True), places.count(False)


# %% index_for_the_position | faux | index_premiere_occurrence | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for pion in proposition:
        if secret[proposition.index(pion)] == pion:
            bien += 1
        elif pion in secret:
            mal += 1
    return bien, mal


# %% removes_while_looping | faux | liste_modifiee_en_boucle | repeats 4colours mirrored
def positionnement(secret, proposition):
    s = [a for a, b in zip(secret, proposition) if a != b]
    p = [b for a, b in zip(secret, proposition) if a != b]
    bien, mal = len(secret) - len(s), 0
    for pion in p:
        if pion in s:
            mal += 1
            s.remove(pion)
            p.remove(pion)
    return bien, mal


# %% removes_in_the_inner_loop | faux | liste_modifiee_en_boucle | repeats 4colours mirrored
def positionnement(secret, proposition):
    s = [a for a, b in zip(secret, proposition) if a != b]
    p = [b for a, b in zip(secret, proposition) if a != b]
    bien, mal = len(secret) - len(s), 0
    for cache in s:
        for pion in p:
            if pion == cache:
                mal += 1
                p.remove(pion)
    return bien, mal


# %% same_marker | faux | bien_places_recomptes | repeats 4colours mirrored
def positionnement(secret, proposition):
    s, p = secret[:], proposition[:]
    bien = mal = 0
    for i in range(len(s)):
        if s[i] == p[i]:
            bien += 1
            s[i] = p[i] = "X"
    for i in range(len(s)):
        if p[i] in s:
            mal += 1
            s[s.index(p[i])] = "X"
    return bien, mal


# %% same_marker_nested | faux | bien_places_recomptes | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(4):
        if secret[i] == proposition[i]:
            bien += 1
            secret[i] = 0
            proposition[i] = 0
    for i in range(4):
        for j in range(4):
            if i != j and secret[j] == proposition[i]:
                mal += 1
                secret[j] = 0
                proposition[i] = 0
                break
    return bien, mal


# %% equals_plus_misplaced | faux | compteur_bloque_a_un | 5colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(4):
        if proposition[i] == secret[i]:
            bien += 1
        elif proposition[i] in secret:
            mal = +1
    return bien, mal


# %% equals_plus_two_passes | faux | compteur_bloque_a_un | repeats 4colours mirrored
def positionnement(secret, proposition):
    s = [a for a, b in zip(secret, proposition) if a != b]
    p = [b for a, b in zip(secret, proposition) if a != b]
    bien, mal = len(secret) - len(s), 0
    for pion in p:
        if pion in s:
            s.remove(pion)
            mal = +1
    return bien, mal


# %% equals_plus_both | faux | compteur_bloque_a_un | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for s, p in zip(secret, proposition):
        if s == p:
            bien = +1
        elif p in secret:
            mal = +1
    return bien, mal


# %% earlier_positions_range | faux | recherche_partielle | 5colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(4):
        if proposition[i] == secret[i]:
            bien += 1
        for j in range(i):
            if proposition[i] == secret[j]:
                mal += 1
    return bien, mal


# %% earlier_positions_slice | faux | recherche_partielle | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i, pion in enumerate(proposition):
        if pion == secret[i]:
            bien += 1
        elif pion in secret[:i]:
            mal += 1
    return bien, mal


# %% swapped_tuple | faux | resultats_inverses | 5colours mirrored
def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    return len(set(secret) & set(proposition)) - bien, bien


# %% swapped_cells | faux | resultats_inverses | repeats 4colours mirrored
def positionnement(secret, proposition):
    resultat = [0, 0]
    for couleur in set(secret):
        resultat[0] += min(secret.count(couleur), proposition.count(couleur))
    for s, p in zip(secret, proposition):
        if s == p:
            resultat[0] -= 1
            resultat[1] += 1
    return resultat


# %% total_present | faux | bien_places_recomptes | repeats 4colours mirrored
def positionnement(secret, proposition):
    total = sum(min(secret.count(c), proposition.count(c)) for c in set(secret))
    return sum(s == p for s, p in zip(secret, proposition)), total


# %% total_present_removed | faux | bien_places_recomptes | 5colours mirrored
def positionnement(secret, proposition):
    bien = len([i for i in range(4) if secret[i] == proposition[i]])
    mal = 0
    for pion in proposition:
        if pion in secret:
            secret.remove(pion)
            mal += 1
    return bien, mal


# %% prints_a_sentence | faux | print_au_lieu_de_return | 4colours 3pegs mirrored
def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    mal = sum(p in secret for p in proposition) - bien
    print("Il y a", bien, "pions bien placés et", mal, "mal placés")


# %% returns_print | faux | print_au_lieu_de_return | 5colours mirrored
def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    return print((bien, len(set(secret) & set(proposition)) - bien))


# %% return_in_the_loop | faux | return_dans_la_boucle | 5colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(4):
        if proposition[i] == secret[i]:
            bien += 1
        elif proposition[i] in secret:
            mal += 1
        return bien, mal


# %% return_in_the_second_loop | faux | return_dans_la_boucle | 5colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(4):
        if proposition[i] == secret[i]:
            bien += 1
    for i in range(4):
        if proposition[i] != secret[i] and proposition[i] in secret:
            mal += 1
        return bien, mal


# %% range_of_three | faux | dernier_pion_oublie | 5colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(0, 3):
        if proposition[i] == secret[i]:
            bien += 1
        elif proposition[i] in secret:
            mal += 1
    return bien, mal


# %% while_stops_early | faux | dernier_pion_oublie | repeats 4colours mirrored
def positionnement(secret, proposition):
    s, p = [], []
    bien = mal = i = 0
    while i < len(secret) - 1:
        if secret[i] == proposition[i]:
            bien += 1
        else:
            s.append(secret[i])
            p.append(proposition[i])
        i += 1
    for pion in p:
        if pion in s:
            s.remove(pion)
            mal += 1
    return bien, mal


# %% global_secret | faux | parametre_ignore | 5colours
code = ["rouge", "vert", "bleu", "jaune"]


def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(code, proposition))
    return bien, sum(p in code for p in proposition) - bien


# %% is_for_equals | faux | is_au_lieu_de_egal | 5colours
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(4):
        if proposition[i] is secret[i]:
            bien += 1
        elif proposition[i] in secret:
            mal += 1
    return bien, mal


# %% a_mark_per_position | faux | forme_du_resultat | 5colours
def positionnement(secret, proposition):
    return ["R" if s == p else "B" if p in secret else "-" for s, p in zip(secret, proposition)]


# %% index_out_of_range | erreur | - | 5colours
def positionnement(secret, proposition):
    bien = sum(secret[i] == proposition[i] for i in range(1, 5))
    return bien, sum(p in secret for p in proposition) - bien


# %% counter_never_advanced | trop_long | - | 5colours
def positionnement(secret, proposition):
    bien = mal = i = 0
    while i < 4:
        if secret[i] == proposition[i]:
            bien += 1
            i += 1
        elif proposition[i] in secret:
            mal += 1
    return bien, mal


# %% calls_the_reference | appelle_reference | - | 5colours
import pions


def positionnement(secret, proposition):
    return pions.positionnement(secret, proposition)


# %% last_colour_not_counted | faux | - | repeats 3pegs
COULEURS = ["rouge", "vert", "bleu", "jaune", "orange", "noir"]


def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    total = 0
    for couleur in COULEURS[:-1]:
        total += min(secret.count(couleur), proposition.count(couleur))
    return bien, total - bien


# %% digits_one_to_five | faux | - | 3pegs
def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    return bien, sum(c in secret and c in proposition for c in range(1, 6)) - bien


# %% holes_taken_for_marks | faux | - | repeats holes 3pegs 4colours
def positionnement(secret, proposition):
    s = [None if a == b else a for a, b in zip(secret, proposition)]
    p = [b for a, b in zip(secret, proposition) if a != b]
    mal = 0
    for pion in p:
        if pion in s:
            s[s.index(pion)] = None
            mal += 1
    return len(secret) - len(p), mal


# %% no_break_after_marking | faux | doublons_mal_places | repeats 4colours mirrored
def positionnement(secret, proposition):
    s = [a for a, b in zip(secret, proposition) if a != b]
    p = [b for a, b in zip(secret, proposition) if a != b]
    mal = 0
    for pion in p:
        for j in range(len(s)):
            if s[j] == pion:
                s[j] = "pris"
                mal += 1
    return len(secret) - len(s), mal


# %% counters_outside | faux | resultat_instable | 5colours remembers
bien = mal = 0


def positionnement(secret, proposition):
    global bien, mal
    for s, p in zip(secret, proposition):
        bien += s == p
        mal += s != p and p in secret
    return bien, mal


# %% counters_reset_in_the_loop | faux | derniere_comparaison_seule | 5colours mirrored
def positionnement(secret, proposition):
    for s, p in zip(secret, proposition):
        bien = mal = 0
        if s == p:
            bien += 1
        elif p in secret:
            mal += 1
    return bien, mal


# %% max_for_min | faux | - | repeats 4colours
def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    communes = set(secret) & set(proposition)
    return bien, sum(max(secret.count(c), proposition.count(c)) for c in communes) - bien


# %% searches_its_own_code | faux | absent_compte_mal_place | 5colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(4):
        if proposition[i] == secret[i]:
            bien += 1
        elif proposition[i] in proposition:
            mal += 1
    return bien, mal


# %% prints_and_counts_wrong | faux | bien_places_recomptes | 5colours
def positionnement(secret, proposition):
    print(sum(s == p for s, p in zip(secret, proposition)), sum(p in secret for p in proposition))


# %% prints_with_the_total | faux | print_au_lieu_de_return | 5colours
def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    print(
        bien, "bien placés sur 4,", len(set(secret) & set(proposition)) - bien, "mal placés sur 4"
    )


# %% whole_list_compared | faux | - | 5colours
def positionnement(secret, proposition):
    bien = mal = 0
    for i in range(4):
        if proposition[i] == secret[i]:
            bien += 1
        elif proposition in secret:
            mal += 1
    return bien, mal


# %% one_of_each_misplaced_colour | faux | couleur_comptee_une_fois | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien, vus = 0, []
    for s, p in zip(secret, proposition):
        if s == p:
            bien += 1
            vus.append(p)
    mal = 0
    for p in proposition:
        if p in secret and p not in vus:
            mal += 1
            vus.append(p)
    return bien, mal


# %% seen_colours_in_one_pass | faux | couleur_comptee_une_fois | repeats 4colours mirrored
def positionnement(secret, proposition):
    bien = mal = 0
    vus = []
    for s, p in zip(secret, proposition):
        if s == p:
            bien += 1
        elif p in secret and p not in vus:
            mal += 1
        vus.append(p)
    return bien, mal


# %% swapped_and_naive | faux | present_donc_mal_place | repeats 4colours
def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    return sum(p in secret for p in proposition) - bien, bien


# %% counts_as_strings | faux | nombres_mal_emballes | 5colours
def positionnement(secret, proposition):
    bien = sum(s == p for s, p in zip(secret, proposition))
    return str(bien), str(sum(p in secret for p in proposition) - bien)


# %% starts_at_one | faux | premier_pion_oublie | 5colours mirrored
def positionnement(secret, proposition):
    bien = sum(secret[i] == proposition[i] for i in range(1, 4))
    return bien, sum(p in secret for p in proposition[1:]) - bien


# %% no_parameters | erreur | signature | course
def positionnement():
    return 0, 0
