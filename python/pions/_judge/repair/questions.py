"""For each kind of edit, a question that leads to it without giving it."""

from pions._source.edits.edit import Fault

QUESTIONS = {
    Fault.SYNTAX: "Python ne peut pas lire cette ligne. Relisez-la signe par signe, indentation "
    "comprise : qu'est-ce qui manque, ou qu'est-ce qui est en trop ?",
    Fault.UNKNOWN_NAME: "Python ne connaît pas un des noms de cette ligne. Où est-il défini, et "
    "s'écrit-il exactement ainsi ?",
    Fault.VARIABLE: "Dites ce que contient chaque variable de cette ligne. Est-ce bien celle qu'il "
    "faut, à chaque endroit ?",
    Fault.COMPARISON: "Lisez cette comparaison à voix haute, avec les valeurs de l'exemple. "
    "Est-elle vraie exactement quand il le faut ?",
    Fault.CONDITION: "Évaluez cette condition morceau par morceau, avec les valeurs de l'exemple. "
    "Dit-elle ce que vous vouliez dire ?",
    Fault.BARE_ALTERNATIVE: "De chaque côté de or ou de and, Python attend une condition entière. "
    "Une valeur écrite toute seule est-elle vraie ou fausse ?",
    Fault.OPERATOR: "Faites ce calcul à la main sur l'exemple. Est-ce la bonne opération ?",
    Fault.ASSIGNMENT: "Que vaut la variable juste avant cette ligne, et juste après ? Est-ce ce "
    "que vous vouliez ?",
    Fault.VALUE: "Cette ligne contient une valeur écrite en toutes lettres. Est-ce la bonne, dans "
    "tous les cas qui passent par ici ?",
    Fault.BOUND: "Écrivez la plus petite et la plus grande valeur que donne cette ligne. En "
    "manque-t-il une, ou y en a-t-il une de trop ?",
    Fault.ROWS: "Cette ligne décide du nombre d'essais. Comptez-les : que vaut le compteur au "
    "premier essai, et au dernier ?",
    Fault.INDEX_OR_ITEM: "Sur cette ligne, qu'est-ce qui est un indice, qu'est-ce qui est un "
    "élément, et qu'est-ce qui est la liste entière ?",
    Fault.CALL: "Que fait exactement la fonction ou la méthode utilisée ici ? Est-ce ce qu'il "
    "vous faut, et est-elle bien appelée ?",
    Fault.TYPE: "De quel type est chaque valeur de cette ligne : nombre, texte, booléen, liste, "
    "tuple ? Est-ce celui qu'attend la suite ?",
    Fault.SHARED_LIST: "La liste de cette ligne est modifiée ailleurs. Qui d'autre s'en sert "
    "encore à ce moment-là ?",
    Fault.SWAP: "Sur cette ligne, chaque valeur est-elle à la bonne place ?",
    Fault.BRANCH: "Cette ligne doit-elle être examinée dans tous les cas, ou seulement quand le "
    "test précédent a échoué ?",
    Fault.REPETITION: "Après ce passage, faut-il recommencer, passer à la suite, ou tout arrêter ?",
    Fault.TURNS: "Chaque tour de cette boucle ajoute-t-il forcément un élément ? Sait-on d'avance "
    "combien de tours il faudra ?",
    Fault.DEPTH: "Combien de fois cette ligne doit-elle s'exécuter, et à quel moment ? Comparez "
    "avec ce que dit son indentation.",
    Fault.ORDER: "Dans quel ordre Python fait-il les choses ici ? Qu'est-ce qui doit être fait, ou "
    "vérifié, en premier ?",
    Fault.EXTRA: "Suivez l'exemple jusqu'à cette ligne. Que fait-elle, et est-ce voulu à ce "
    "moment-là ?",
    Fault.LOST_RESULT: "Cette ligne obtient une valeur. Que devient cette valeur ensuite : qui la "
    "reçoit ?",
    Fault.NO_RETURN: "Si aucun return ne l'a arrêtée avant, la fonction se termine sous cette "
    "ligne. Que renvoie-t-elle alors ?",
    Fault.NO_START: "Que valent les variables de cette ligne la première fois qu'elle s'exécute ? "
    "Et la fois suivante ?",
    Fault.NO_STEP: "Il manque une instruction dans ce bloc. Qu'est-ce qui doit être fait avant "
    "de continuer ?",
    Fault.NO_TEST: "Cette condition oublie un cas. Que donne-t-elle sur l'exemple, et que "
    "devrait-elle donner ?",
    Fault.EDGE_CASE: "La fonction commence ici. Que fait-elle de la plus petite donnée possible ?",
}
