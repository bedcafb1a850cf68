//! Mistakes in `valeur_utilisateur` that no model shows, and in `informations`.

use super::{Mistake, Rung};

observed! {
    EVALUATES_ENTRY = "eval_de_la_saisie", Edits,
        "La saisie est exécutée comme du Python",
        "input donne déjà le texte tapé. eval le prend pour un programme : c'est dangereux, et \
         un mot y devient un nom de variable.";
    ENTRY_CRASHES = "saisie_fait_planter", MissedRule,
        "Une mauvaise saisie provoque une erreur",
        "Il faut vérifier que la saisie est une couleur du jeu avant de s'en servir, et la \
         redemander sinon.";
    RETRY_GIVES_NONE = "rappel_sans_return", Edits,
        "Le résultat de la nouvelle tentative est perdu",
        "Après une mauvaise saisie, la fonction renvoie None ou le met dans le code. Quand une \
         fonction se rappelle elle-même, que devient le résultat de cet appel ?";
    ONE_ENTRY = "une_seule_saisie", Misconception,
        "La fonction ne lit qu'une saisie",
        "Les pions se tapent un par un, et la fonction renvoie la proposition entière.";
    FRAGMENT_TAKEN = "morceau_accepte", MissedRule,
        "Une saisie vide ou approximative est acceptée",
        "La saisie doit être exactement une des couleurs. Dans une chaîne de caractères, in \
         trouve n'importe quel morceau, même vide ; dans une liste, il cherche un élément \
         entier.";
    HOLE_REFUSED = "trou_refuse", MissedRule,
        "Le joueur ne peut pas laisser de trou",
        "Ces règles autorisent les trous : prévoyez un mot, comme « vide », pour en saisir un.";
    ENTRY_COSTS_A_GUESS = "saisie_non_redemandee", MissedRule,
        "Une mauvaise saisie coûte un essai",
        "Une saisie qui n'est pas permise ne doit pas être enregistrée : il faut la redemander.";
    REFUSAL_COSTS_A_GUESS = "refus_compte_un_essai", Slip,
        "Une saisie refusée coûte quand même un essai",
        "Les mauvaises saisies sont bien repérées. À quel moment le compteur d'essais \
         avance-t-il ?";
    COUNT_NOT_SHOWN = "nombre_non_affiche", MissedRule,
        "Le nombre de pions saisis manque, ou n'est pas le bon",
        "Le joueur doit voir trois choses : le nombre de pions saisis, les pions saisis et les \
         couleurs au choix.";
    ENTERED_NOT_SHOWN = "saisis_non_affiches", MissedRule,
        "Les pions saisis ne sont pas tous montrés",
        "Le joueur doit voir trois choses : le nombre de pions saisis, les pions saisis et les \
         couleurs au choix.";
    CHOICES_NOT_SHOWN = "choix_non_affiches", MissedRule,
        "Les couleurs au choix ne sont pas toutes montrées",
        "Le joueur doit voir trois choses : le nombre de pions saisis, les pions saisis et les \
         couleurs au choix.";
    FIXED_REMINDER = "texte_fixe", Baseless,
        "La fonction affiche toujours le même texte",
        "Ce qu'elle affiche doit dépendre de la liste qu'elle reçoit : servez-vous de son paramètre.";
    RETURNS_REMINDER = "return_au_lieu_de_print", Slip,
        "Le message pour le joueur est renvoyé au lieu d'être affiché",
        "Cette fonction-ci s'adresse au joueur : il doit voir le texte à l'écran.";
}
