//! Work that breaks a rule of its statement, or that cannot be run as it is.

use super::{Mistake, Rung};

observed! {
    SYNTAX = "syntaxe", Edits,
        "La fonction contient une erreur de syntaxe",
        "Exécutez votre programme avant de le rendre : Python vous montre la ligne à corriger.";
    SIGNATURE = "signature", Edits,
        "Les paramètres de la fonction ne sont pas ceux de l'énoncé",
        "Elle doit commencer par : def {}:";
    FORBIDDEN = "interdit", Nothing,
        "L'énoncé interdit d'utiliser {}",
        "C'est justement ce travail que l'exercice vous demande de programmer. L'interdiction \
         vaut aussi pour vos autres fonctions, quand celle-ci les appelle.";
    OTHER_METHOD = "methode_imposee", OnlyARule,
        "L'énoncé demande {}",
        "Les résultats sont justes, mais l'exercice porte aussi sur la façon de les obtenir.";
    TOO_COSTLY = "trop_couteux", OnlyARule,
        "Les résultats sont justes, mais demandent trop de travail",
        "Quand la donnée grandit, le nombre d'étapes grandit plus vite que ne le permet l'énoncé. \
         Que refaites-vous, ou que parcourez-vous, sans en avoir besoin ? Attention : in, index, \
         count, min ou sum parcourent eux aussi toute la liste.";
    UNCHANGED = "depart_inchange", Nothing,
        "Le code de départ n'a pas été {}",
        "Ce que l'énoncé fournit ne rapporte pas de point. Suivez-le à la main sur un exemple.";
    WRONG_TEST = "test_faux", Nothing,
        "Vos tests refusent une fonction juste",
        "Calculez à la main, d'après l'énoncé, le résultat que doit donner cet appel.";
    WEAK_TESTS = "tests_incomplets", Edits,
        "Vos tests laissent passer des fonctions fausses",
        "Écrivez un assert pour chaque règle de l'énoncé, et pour les cas limites : la plus petite \
         donnée, le premier et le dernier élément, une valeur juste au seuil.";
    NOT_IN_PLACE = "pas_en_place", OnlyARule,
        "La fonction renvoie un nouveau résultat au lieu de modifier ce qu'elle reçoit",
        "L'énoncé demande un travail en place : c'est la valeur donnée en argument qui doit \
         changer. Écrire « parametre = ... » dans la fonction ne la change pas ; « parametre[i] = \
         ... », si.";
    ARGUMENT_CHANGED = "argument_modifie", OnlyARule,
        "Le résultat est bon, mais la fonction modifie ce qu'elle reçoit",
        "L'énoncé demande que les arguments restent intacts. Attention : « copie = liste » ne \
         copie rien, et donne seulement un second nom à la même liste.";
    ONE_SIZE = "taille_imposee", OnlyARule,
        "La fonction se trompe sur un plateau d'une autre taille",
        "Les plateaux de 5 lignes et 5 colonnes sont bien traités. Mais l'énoncé les veut de \
         toute taille, et pas forcément carrés : d'où viennent les bornes de vos boucles ?";
    OTHER_DRAWS = "tirage_different", Edits,
        "Le hasard ne donne pas ce que demande l'énoncé",
        "Chaque résultat est permis, mais certains sortent trop souvent, ou pas assez. Écrivez \
         toutes les valeurs que peut donner votre tirage : ont-elles les bonnes chances ?";
    LIMIT_CASE = "cas_limite", EditsOrARule,
        "Un cas limite est oublié",
        "Tous les autres cas sont justes. Suivez votre code à la main sur celui-ci : quelles lignes \
         s'exécutent ?";
    KEPT_STATE = "donnees_gardees", EditsOrARule,
        "Des données restent d'un appel à l'autre",
        "Chaque cas est juste s'il est le premier. Une variable est donc créée une seule fois, puis \
         modifiée : elle doit l'être à chaque appel, ou pour chaque objet.";
    NOT_RAISED = "exception_manquante", OnlyARule,
        "La fonction ne lève pas l'erreur demandée",
        "Les cas ordinaires sont bons. Pour ceux que l'énoncé refuse, il faut lever l'erreur \
         qu'il indique, avec raise, ou avec assert pour une AssertionError.";
}
