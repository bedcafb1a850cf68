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
    NOT_IN_PLACE = "pas_en_place", OnlyARule,
        "La fonction renvoie un nouveau résultat au lieu de modifier ce qu'elle reçoit",
        "L'énoncé demande un travail en place : c'est la valeur donnée en argument qui doit \
         changer. Écrire « parametre = ... » dans la fonction ne la change pas ; « parametre[i] = \
         ... », si.";
    ARGUMENT_CHANGED = "argument_modifie", OnlyARule,
        "Le résultat est bon, mais la fonction modifie ce qu'elle reçoit",
        "L'énoncé demande que les arguments restent intacts. Attention : « copie = liste » ne \
         copie rien, et donne seulement un second nom à la même liste.";
    NOT_RAISED = "exception_manquante", OnlyARule,
        "La fonction ne lève pas l'erreur demandée",
        "Les cas ordinaires sont bons. Pour ceux que l'énoncé refuse, il faut lever l'erreur \
         qu'il indique, avec raise, ou avec assert pour une AssertionError.";
}
