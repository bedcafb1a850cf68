//! Mistakes in `random_combinaison`.

use super::{Mistake, Rung};

observed! {
    NOT_A_CODE = "forme_du_resultat", Edits,
        "Le résultat n'a pas la forme attendue",
        "La fonction doit renvoyer un seul code, qui contient tous ses pions dans l'ordre.";
    WRONG_LENGTH = "longueur_incorrecte", Edits,
        "Le code n'a pas le bon nombre de pions",
        "Comptez les pions du code obtenu. À quel moment la fonction doit-elle s'arrêter d'en \
         ajouter ?";
    UNKNOWN_COLOUR = "couleur_inconnue", Edits,
        "Un pion n'est pas une couleur du jeu",
        "Le code doit contenir les couleurs du jeu, écrites de la même façon : ni leurs indices, \
         ni des listes.";
    REPEATS = "doublons_tires", MissedRule,
        "Une même couleur peut sortir deux fois",
        "Ces règles demandent des couleurs toutes différentes. Que faire d'une couleur déjà \
         tirée ? Et si la suivante l'est aussi ?";
    NEVER_REPEATS = "doublons_jamais_tires", MissedRule,
        "Une couleur ne sort jamais deux fois",
        "Ces règles autorisent les doublons : les codes qui en ont doivent pouvoir sortir \
         aussi.";
    NEVER_A_HOLE = "trou_jamais_tire", MissedRule,
        "Le code n'a jamais de trou",
        "Ces règles autorisent les trous, notés None : les codes qui en ont doivent pouvoir \
         sortir aussi.";
    SAME_CODE = "toujours_le_meme_code", Edits,
        "C'est toujours le même code qui sort",
        "Le tirage doit être refait à chaque appel, sans redonner la même graine (seed) au \
         hasard.";
    PALETTE_EMPTIED = "palette_videe", Slip,
        "La liste des couleurs se vide d'un appel à l'autre",
        "Le premier appel réussit, mais les couleurs qu'il retire de cette liste y manquent \
         encore à l'appel suivant. Donner un second nom à une liste n'en fait pas une copie.";
    OUT_OF_BOUNDS = "borne_de_randint", Edits,
        "Le nombre tiré au hasard dépasse parfois les bornes",
        "Écrivez le plus petit et le plus grand nombre que votre tirage peut donner. \
         Contrairement à range, randint peut donner sa borne de fin.";
    ENDLESS = "tirage_sans_fin", Edits,
        "Le tirage ne se termine pas toujours",
        "Quand une couleur est refusée, c'est elle que la boucle doit tirer à nouveau, et sa \
         condition doit porter sur la nouvelle couleur.";
    NEVER_DRAWN = "couleur_jamais_tiree", Edits,
        "Une couleur ne sort jamais",
        "Regardez les bornes de votre tirage : peut-il donner la première couleur, d'indice 0, et \
         la dernière ?";
    FIXED_ORDER = "ordre_fixe", MissedRule,
        "Les couleurs sortent toujours dans le même ordre",
        "L'ordre des pions doit être tiré au hasard lui aussi. Trier, parcourir la liste des \
         couleurs dans l'ordre ou passer par un ensemble (set) impose un ordre.";
    BIASED = "tirage_biaise", MissedRule,
        "Certains codes sortent plus souvent que d'autres",
        "Chaque couleur encore permise doit avoir la même chance, à chaque place et à chaque \
         appel.";
    WRAPPED_CODE = "longueur_incorrecte", Edits,
        "Le code est rangé dans une autre liste",
        "La liste renvoyée a un seul élément, qui est lui-même une liste. Que renvoie déjà la \
         fonction que vous appelez ?";
}
