//! Mistakes in how a result is handed back, whatever the exercise.

use super::{Mistake, Rung};

observed! {
    PRINTS = "print_au_lieu_de_return", Slip,
        "Le résultat est affiché au lieu d'être renvoyé",
        "print montre une valeur à l'écran, mais le programme qui appelle la fonction ne reçoit \
         que None. Pour lui donner le résultat, il faut return.";
    NO_RETURN = "return_manquant", Edits,
        "La fonction ne renvoie rien",
        "Une fonction qui se termine sans return renvoie None, même si elle a affiché son \
         résultat ou l'a rangé dans une variable. Quel résultat doit-elle \
         renvoyer, et où ?";
    FALSE_MISSING = "false_manquant", Slip,
        "La fonction renvoie None au lieu de False",
        "Quand la réponse est non, la fonction se termine sans rencontrer de return. Écrire \
         False tout seul sur une ligne ne le renvoie pas.";
    TRUE_MISSING = "true_manquant", Slip,
        "La fonction renvoie None au lieu de True",
        "Les réponses False sont bonnes. Mais quand tout est juste, la fonction arrive au bout \
         sans rencontrer de return.";
    TRUTH_AS_TEXT = "booleen_en_texte", Slip,
        "La réponse est un texte au lieu d'un booléen",
        "Pour Python, toute chaîne non vide est vraie, même « Faux ». Il faut renvoyer True ou \
         False, sans guillemets.";
    COUNTS_AS_TEXT = "nombres_mal_emballes", Slip,
        "Les deux nombres sont bons, mais ne sont pas renvoyés en couple",
        "Le reste du programme attend un couple d'entiers : les bien placés, puis les mal \
         placés.";
    OTHER_CONTAINER = "autre_conteneur", Slip,
        "Les valeurs sont bonnes, mais ne sont pas rangées comme le demande l'énoncé",
        "Pour Python, une liste, un tuple et un générateur ne sont jamais égaux, même avec les \
         mêmes éléments. Comparez le résultat obtenu à celui qui est attendu.";
    MISPLACED_NOT_GIVEN = "mal_places_faux", OnlyARule,
        "Les bien placés sont justes, mais pas les mal placés",
        "Chaque réponse doit aussi dire combien de pions ont une couleur du secret sans être à \
         leur place.";
    NOT_A_BOOLEAN = "forme_du_resultat", Edits,
        "Le résultat n'a pas la forme attendue",
        "La fonction doit renvoyer True ou False.";
    NOT_TWO_NUMBERS = "forme_du_resultat", Edits,
        "Le résultat n'a pas la forme attendue",
        "La fonction doit renvoyer deux entiers : le nombre de pions bien placés, puis le nombre \
         de pions mal placés.";
    IS_FOR_EQUALS = "is_au_lieu_de_egal", Slip,
        "Des valeurs sont comparées avec is",
        "is demande si deux valeurs sont le même objet en mémoire. Deux valeurs peuvent être \
         égales sans l'être. Recopié tel quel, l'exemple peut sembler juste, car Python partage \
         les valeurs écrites dans un programme.";
    IS_FOR_EQUALS_AND_MORE = "is_au_lieu_de_egal", Edits,
        "Des valeurs sont comparées avec is",
        "is demande si deux valeurs sont le même objet en mémoire. Deux valeurs peuvent être \
         égales sans l'être. Recopié tel quel, l'exemple peut sembler juste, car Python partage \
         les valeurs écrites dans un programme.";
    UNSTABLE = "resultat_instable", Baseless,
        "Le même appel ne donne pas toujours le même résultat",
        "La fonction dépend du hasard ou des appels précédents. Cherchez un compteur ou une \
         liste qui existe en dehors d'elle, et qu'elle modifie. L'exemple peut sembler juste au \
         premier appel : refaites-le.";
    SAME_LIST = "meme_liste", Edits,
        "La même liste sert à chaque appel",
        "Une liste créée en dehors de la fonction, ou comme valeur par défaut d'un paramètre, \
         est partagée par tous les appels. Chaque appel doit créer la sienne.";
    ALWAYS_TRUE = "resultat_constant", Baseless,
        "La fonction renvoie toujours {}",
        "Le résultat ne dépend pas de ce qu'elle reçoit. Cherchez ce qui devrait faire répondre \
         False. Un False écrit sans return, ou seulement affiché, n'arrête pas la fonction.";
    ALWAYS_FALSE = "resultat_constant", Baseless,
        "La fonction renvoie toujours {}",
        "Le résultat ne dépend pas de ce qu'elle reçoit. Suivez l'exemple ligne par ligne : \
         quelle comparaison échoue alors qu'elle devrait réussir ? Regardez ce qu'elle compare \
         vraiment.";
    CONSTANT = "resultat_constant", Baseless,
        "La fonction renvoie toujours {}",
        "Le résultat ne dépend pas de ce qu'elle reçoit. Vérifiez que vos conditions portent sur \
         les paramètres, et que les compteurs changent vraiment de valeur.";
    RETURNS_TEXT = "return_au_lieu_de_print", Slip,
        "Le texte est renvoyé au lieu d'être affiché",
        "L'énoncé demande un affichage. return donne une valeur au programme sans rien montrer.";
    NEAR_TEXT = "texte_approche", Slip,
        "Le texte affiché est presque celui qui est demandé",
        "Il n'en diffère que par des espaces, des majuscules ou des accents. Comparez les deux \
         textes caractère par caractère.";
}
