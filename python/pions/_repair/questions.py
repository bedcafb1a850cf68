"""What a student is asked about the line that an edit changes. The edit itself is never shown."""

from __future__ import annotations

import re

from pions._repair.edits.edit import Edit, EditKind

QUESTIONS = {
    EditKind.SYNTAX: "Python ne peut pas lire cette ligne. Relisez-la signe par signe, "
    "indentation comprise : qu'est-ce qui manque, ou qu'est-ce qui est en trop ?",
    EditKind.PASTED: "Ce code contient des signes copiés-collés que Python refuse : espaces "
    "insécables, guillemets typographiques. Que se passe-t-il si vous retapez ces lignes ?",
    EditKind.UNKNOWN_NAME: "Python ne connaît pas un des noms de cette ligne. Où est-il défini, "
    "et s'écrit-il exactement ainsi ?",
    EditKind.VARIABLE: "Dites ce que contient chaque variable de cette ligne. Est-ce bien celle "
    "qu'il faut, à chaque endroit ?",
    EditKind.COMPARISON: "Lisez cette comparaison à voix haute, avec les valeurs de l'exemple. "
    "Est-elle vraie exactement quand il le faut ?",
    EditKind.CONDITION: "Évaluez cette condition morceau par morceau, avec les valeurs de "
    "l'exemple. Dit-elle ce que vous vouliez dire ?",
    EditKind.BARE_ALTERNATIVE: "De chaque côté de or ou de and, Python attend une condition "
    "entière. Une valeur écrite toute seule est-elle vraie ou fausse ?",
    EditKind.OPERATOR: "Faites ce calcul à la main sur l'exemple. Est-ce la bonne opération ?",
    EditKind.ASSIGNMENT: "Que vaut la variable juste avant cette ligne, et juste après ? Est-ce "
    "ce que vous vouliez ?",
    EditKind.VALUE: "Cette ligne contient une valeur fixe. Est-ce la bonne, dans tous les cas qui "
    "passent par ici ?",
    EditKind.BOUND: "Écrivez la plus petite et la plus grande valeur que donne cette ligne. En "
    "manque-t-il une, ou y en a-t-il une de trop ?",
    EditKind.INDEX: "Le premier élément a l'indice 0, le deuxième l'indice 1. Chaque indice de "
    "cette ligne désigne-t-il le bon élément ?",
    EditKind.ARGUMENTS: "La fonction de cette ligne a besoin de valeurs, entre parenthèses. "
    "Relisez sa ligne def : quelles variables faut-il lui donner ?",
    EditKind.ONE_RESULT: "Cette ligne renvoie une seule valeur, et l'énoncé en demande deux. "
    "Quel signe les sépare, dans un return ?",
    EditKind.ROWS: "Cette ligne décide du nombre d'essais. Comptez-les : que vaut le compteur au "
    "premier essai, et au dernier ?",
    EditKind.INDEX_OR_ITEM: "Sur cette ligne, qu'est-ce qui est un indice, qu'est-ce qui est un "
    "élément, et qu'est-ce qui est la liste entière ?",
    EditKind.CALL: "Que fait exactement la fonction ou la méthode utilisée ici ? Est-ce ce qu'il "
    "vous faut, et est-elle bien appelée ?",
    EditKind.TYPE: "De quel type est chaque valeur de cette ligne : nombre, texte, booléen, "
    "liste, tuple ? Est-ce celui qu'attend la suite ?",
    EditKind.SHARED_LIST: "La liste de cette ligne est modifiée ailleurs. Qui d'autre s'en sert "
    "encore à ce moment-là ?",
    EditKind.SWAP: "Sur cette ligne, chaque valeur est-elle à la bonne place ?",
    EditKind.BRANCH: "Cette ligne doit-elle être examinée dans tous les cas, ou seulement quand "
    "le test précédent a échoué ?",
    EditKind.REPETITION: "Après ce passage, faut-il recommencer, passer à la suite, ou tout "
    "arrêter ?",
    EditKind.TURNS: "Un for fait un nombre de tours fixé d'avance, même si certains n'ajoutent "
    "rien. Quelle boucle continue tant qu'il manque un élément ?",
    EditKind.DEPTH: "Combien de fois cette ligne doit-elle s'exécuter, et à quel moment ? "
    "Comparez avec ce que dit son indentation.",
    EditKind.ORDER: "Dans quel ordre Python fait-il les choses ici ? Qu'est-ce qui doit être "
    "fait, ou vérifié, en premier ?",
    EditKind.REVERSED: "Comparez le résultat obtenu à celui qui est attendu. Dans quel ordre ses "
    "éléments ont-ils été trouvés, et dans quel ordre les faut-il ?",
    EditKind.EXTRA: "Cette ligne change une valeur. Notez-la juste avant et juste après, sur "
    "l'exemple : devait-elle changer à ce moment-là ?",
    EditKind.EXTRA_EXIT: "Cette ligne quitte la boucle ou la fonction. Tout le travail est-il fini "
    "quand Python y arrive ?",
    EditKind.EXTRA_TEST: "Ce test traite un cas à part. L'énoncé le demande-t-il ?",
    EditKind.TWO_RETURNS: "Un return arrête la fonction : celui qui le suit ne s'exécute jamais. "
    "Comment renvoyer deux valeurs d'un seul coup ?",
    EditKind.SHADOWING: "Cette variable porte le nom d'une fonction, et la cache. Quel autre nom "
    "pourrait-elle prendre ?",
    EditKind.LOST_RESULT: "Cette ligne obtient une valeur. Que devient cette valeur ensuite : qui"
    " la reçoit ?",
    EditKind.NO_RETURN: "Si aucun return ne l'a arrêtée avant, la fonction se termine sous cette "
    "ligne. Que renvoie-t-elle alors ?",
    EditKind.NO_START: "Que valent les variables de cette ligne la première fois qu'elle "
    "s'exécute ? Et la fois suivante ?",
    EditKind.NO_STEP: "Il manque une instruction dans ce bloc. Qu'est-ce qui doit être fait avant"
    " de continuer ?",
    EditKind.NO_TEST: "Cette condition oublie un cas. Que donne-t-elle sur l'exemple, et que "
    "devrait-elle donner ?",
    EditKind.NO_GUARD: "Cette ligne s'exécute dans des cas où il ne le faudrait pas. Quel test "
    "doit la précéder ?",
    EditKind.COUNTED_TWICE: "Un nombre de cette ligne est trop grand : il compte aussi ce qu'une "
    "autre variable a déjà compté. Comment l'en retirer ?",
    EditKind.COMPUTATION: "Faites à la main, sur l'exemple, ce que fait cette ligne. Qu'aurait-il "
    "fallu obtenir à cet endroit ?",
    EditKind.LOOP: "Écrivez les tours que fait cette boucle sur l'exemple. Est-ce que ce sont ceux "
    "qu'il faut, ni plus ni moins ?",
    EditKind.STUCK_LOOP: "Pour que cette boucle s'arrête, sa condition doit devenir fausse. "
    "Qu'est-ce qui doit changer à chaque tour, et quelle ligne s'en charge ?",
    EditKind.NOT_CALLED: "Cette ligne nomme une fonction, mais ne l'appelle pas : sans "
    "parenthèses, ce nom n'est pas son résultat. Fallait-il l'appeler, ou prendre une variable ?",
    EditKind.CALLED_TWICE: "Cette fonction est déjà appelée plus haut dans le même tour, et chaque "
    "appel recommence son travail. Comment garder son résultat pour s'en resservir ?",
    EditKind.NOT_REPEATED: "Cette ligne ne s'exécute qu'une fois, avant la boucle. Ne faut-il pas "
    "la refaire à chaque tour ?",
    EditKind.EDGE_CASE: "La fonction commence ici. Que fait-elle de la plus petite donnée "
    "possible ?",
}

# Slips of the language have no reasoning to find again, so their question names the slip.
# Each row: the edit's kind, and a pattern for "what was written -> what replaces it".
_CLOSER = (
    (
        EditKind.ASSIGNMENT,
        r".*= *[-+].* -> .*[-+]=.*",
        "L'ordre des signes compte : =+ 1 range +1 dans la variable, et efface ce qu'elle valait. "
        "Comment lui ajouter quelque chose ?",
    ),
    (
        EditKind.ASSIGNMENT,
        r" *== * -> .*",
        "Le signe == compare deux valeurs, et ne change rien. Quel signe donne une valeur à une "
        "variable ?",
    ),
    (
        EditKind.ASSIGNMENT,
        r"[^=]+= *(.+\)) -> \1",
        "Cet appel modifie lui-même la liste, et ne renvoie que None. Faut-il ranger son résultat "
        "dans la variable ?",
    ),
    (
        EditKind.ASSIGNMENT,
        r"(\w+) *=.* -> \1\.append.*",
        "Cette ligne remplace toute la liste par un seul élément. Comment ajouter celui-ci ?",
    ),
    (
        EditKind.CALL,
        r"print\(.* -> input\(.*",
        "Un print affiche un texte, et ne renvoie que None. Quelle fonction lit ce que l'on tape ?",
    ),
    (
        EditKind.VARIABLE,
        r".+[<>=].+ -> \w+",
        "Ce test se trompe dans un cas. Une de vos variables ne dit-elle pas déjà, par True ou "
        "False, ce qu'il faut savoir ici ?",
    ),
    (
        EditKind.LOST_RESULT,
        r"print\(.* -> return .*",
        "Cette ligne montre une valeur à l'écran, mais ne la donne pas au reste du programme. "
        "Quel mot renvoie un résultat ?",
    ),
    (
        EditKind.LOST_RESULT,
        r"return .* -> print\(.*",
        "Un return donne une valeur au programme, sans la montrer. Comment l'afficher ?",
    ),
    (
        EditKind.LOST_RESULT,
        r"(.+) -> \w+, \w+ = \1",
        "Cet appel donne deux valeurs, et la ligne n'en garde aucune. Quelles variables doivent "
        "les recevoir, avec le signe = ?",
    ),
    (
        EditKind.INDEX_OR_ITEM,
        r"(\w+) -> \w+\[\1\]",
        "Cette ligne se sert d'un indice, là où il faut un élément. Comment obtenir l'élément qui "
        "est à cet indice ?",
    ),
    (
        EditKind.LOST_RESULT,
        r"(.+) -> \w+ = \1",
        "Cette ligne obtient une valeur, mais ne la range nulle part : elle est perdue. Quelle "
        "variable doit la recevoir, avec le signe = ?",
    ),
    (
        EditKind.TYPE,
        r"[\"'].*[\"'] -> \w+",
        "Entre guillemets, une valeur n'est qu'un texte. Est-ce un texte qu'il faut ici ?",
    ),
    (
        EditKind.TYPE,
        r"(.+) -> \[\1\]",
        "Le signe + ne colle à une liste qu'une autre liste. Comment lui ajouter un seul élément ?",
    ),
    (
        EditKind.UNKNOWN_NAME,
        r" -> \s*(from \w+ )?import .*",
        "Un nom de cette ligne vient d'un module. Comment l'importez-vous, et faut-il alors écrire "
        "le nom du module devant, avec un point ?",
    ),
    (
        EditKind.CALL,
        r"(.+)\[(.*)\] -> \1\(\2\)",
        "Les crochets prennent un élément dans une liste. Quels signes servent à appeler une "
        "fonction ou une méthode ?",
    ),
    (
        EditKind.CALL,
        r"(int|str|eval|list|set)\((.*)\) -> \(?\2\)?",
        "Cette ligne change le type d'une valeur. Cette conversion est-elle utile ?",
    ),
    (
        EditKind.INDEX_OR_ITEM,
        r"(.+) -> range\(\1\)",
        "Une boucle for ne parcourt pas un nombre. Quelle fonction donne les entiers de 0 à ce "
        "nombre ?",
    ),
    (
        EditKind.INDEX_OR_ITEM,
        r"(.+) -> range\(len\(\1\)\)",
        "Cette boucle donne les éléments de la liste, et la suite les utilise comme des indices. "
        "Comment parcourir les indices ?",
    ),
    (
        EditKind.COMPARISON,
        r"\W*(==\W*!=|!=\W*==|in\W*not in|not in\W*in)\W*",
        "Dans quels cas ce test est-il vrai ? Est-ce dans ces cas-là que la suite doit se faire, "
        "ou dans les autres ?",
    ),
    (
        EditKind.COMPARISON,
        r"\W*[=!]=\W* -> \W*(not )?in\W*",
        "Cette ligne compare un seul élément à une liste entière : ils ne sont jamais égaux. "
        "Comment savoir s'il est dans la liste ?",
    ),
    (
        EditKind.CONDITION,
        r"\W*(and|or)\W* -> \W*(and|or)\W*",
        "Regardez ce que fait le bloc qui suit. Pour y entrer, faut-il les deux conditions (and), "
        "ou une seule (or) ?",
    ),
    (
        EditKind.REPETITION,
        r"if -> while",
        "Un if ne fait son bloc qu'une fois. Ne faut-il pas le répéter tant que la condition est "
        "vraie ?",
    ),
    (
        EditKind.EXTRA,
        r"\s*print\(.* -> .*",
        "Le joueur doit-il voir ce que cette ligne affiche, à ce moment-là ?",
    ),
)


def question_about(edit: Edit, source: str) -> str:
    """Words the question for an edit to this text."""
    change = edit.summarised(source)
    for kind, pattern, question in _CLOSER:
        if edit.kind is kind and re.fullmatch(pattern, change, re.DOTALL):
            return question
    return QUESTIONS[edit.kind]
