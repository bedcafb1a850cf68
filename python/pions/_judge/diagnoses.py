"""Mistakes in how a result is handed back, whatever the exercise.

Mistakes of reasoning are in the core, with the models that recognise them.
"""

from __future__ import annotations

from pions._judge.result import Diagnosis

PRINTS = Diagnosis(
    "print_au_lieu_de_return",
    "Le résultat est affiché au lieu d'être renvoyé",
    "print montre une valeur à l'écran, mais le programme qui appelle la fonction ne reçoit que "
    "None. Pour lui donner le résultat, il faut return.",
    is_slip=True,
)
NO_RETURN = Diagnosis(
    "return_manquant",
    "La fonction ne renvoie rien",
    "Une fonction qui se termine sans return renvoie None, même si elle a affiché son résultat ou "
    "l'a rangé dans une variable. Si vous avez bien un return, regardez ce qui le suit : print, "
    "append, sort et shuffle donnent None.",
)
FALSE_MISSING = Diagnosis(
    "false_manquant",
    "La fonction renvoie None au lieu de False",
    "Quand la réponse est non, la fonction se termine sans rencontrer de return. Écrire False "
    "tout seul sur une ligne ne le renvoie pas.",
    is_slip=True,
)
TRUE_MISSING = Diagnosis(
    "true_manquant",
    "La fonction renvoie None au lieu de True",
    "Les réponses False sont bonnes. Mais quand tout est juste, la fonction arrive au bout sans "
    "rencontrer de return.",
    is_slip=True,
)
TRUTH_AS_TEXT = Diagnosis(
    "booleen_en_texte",
    "La réponse est un texte au lieu d'un booléen",
    "Pour Python, toute chaîne non vide est vraie, même « Faux ». Il faut renvoyer True ou False, "
    "sans guillemets.",
    is_slip=True,
)
COUNTS_AS_TEXT = Diagnosis(
    "nombres_mal_emballes",
    "Les deux nombres sont bons, mais ne sont pas renvoyés en couple",
    "Le reste du programme attend un couple d'entiers : les bien placés, puis les mal placés.",
    is_slip=True,
)
NOT_A_BOOLEAN = Diagnosis(
    "forme_du_resultat",
    "Le résultat n'a pas la forme attendue",
    "La fonction doit renvoyer True ou False.",
)
NOT_TWO_NUMBERS = Diagnosis(
    "forme_du_resultat",
    "Le résultat n'a pas la forme attendue",
    "La fonction doit renvoyer deux entiers : le nombre de pions bien placés, puis le nombre de "
    "pions mal placés.",
)
IS_FOR_EQUALS = Diagnosis(
    "is_au_lieu_de_egal",
    "Les pions sont comparés avec is",
    "is demande si deux valeurs sont le même objet en mémoire. Une couleur tapée par le joueur est "
    "égale à celle du secret sans être le même objet : comparez les valeurs. Recopié tel quel, "
    "l'exemple peut sembler juste, car Python partage les textes écrits dans un programme.",
    is_slip=True,
)
UNSTABLE = Diagnosis(
    "resultat_instable",
    "Le même appel ne donne pas toujours le même résultat",
    "La fonction dépend du hasard ou des appels précédents. Cherchez un compteur ou une liste qui "
    "existe en dehors d'elle, et qu'elle modifie. L'exemple peut sembler juste au premier appel : "
    "refaites-le.",
)
SAME_LIST = Diagnosis(
    "meme_liste",
    "La même liste sert à chaque appel",
    "Une liste créée en dehors de la fonction, ou comme valeur par défaut d'un paramètre, est "
    "partagée par tous les appels. Chaque appel doit créer la sienne.",
)

_WHY_ALWAYS: dict[object, str] = {
    True: "Cherchez ce qui devrait faire répondre False. Un False écrit sans return, ou seulement "
    "affiché, n'arrête pas la fonction.",
    False: "Suivez l'exemple ligne par ligne : quelle comparaison échoue alors qu'elle devrait "
    "réussir ? Regardez ce qu'elle compare vraiment (un paramètre ou une variable extérieure ? une "
    "valeur ou un indice ?), et comment : is n'est pas ==.",
}


def constant(answer: object) -> Diagnosis:
    why = _WHY_ALWAYS.get(
        answer,
        "Vérifiez que vos conditions portent sur les paramètres, et que les compteurs changent "
        "vraiment de valeur.",
    )
    return Diagnosis(
        "resultat_constant",
        f"La fonction renvoie toujours {answer}",
        f"Le résultat ne dépend pas de ce qu'elle reçoit. {why}",
    )
