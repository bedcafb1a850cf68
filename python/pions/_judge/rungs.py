"""The scale of partial credit: its shares, and the rung of each named mistake."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from pions._judge.result import Departure

# The keys of [bareme], each with its usual share and what it is for.
SHARES = {
    "rien": (0, "fonction absente, vide ou constante"),
    "logique_juste": (1, "le raisonnement est bon"),
    "idee_fausse": (0.25, "ordre ignoré, premier pion seul, rien de vérifié…"),
    "regle_oubliee": (0.5, "l'essentiel est fait, il manque une règle"),
    "une_modification": (0.75, "à une petite modification d'une fonction juste"),
    "deux_modifications": (0.6, "à deux"),
    "trois_modifications": (0.45, "à trois"),
    "autre_erreur": (0.4, "au plus, selon les cas réussis"),
    "ecart": (0.1, "ce que retire chaque écart à l'énoncé"),
    "sans_fonction": (0.5, "ce que retire un travail fait sans fonction"),
}
BY_EDITS = ("une_modification", "deux_modifications", "trois_modifications")


class Rung(Enum):
    """Where a named mistake stands. The value is its key in [bareme]."""

    NOTHING = "rien"
    MISCONCEPTION = "idee_fausse"
    MISSED_RULE = "regle_oubliee"
    EDITS = ""
    """The name says nothing of how grave it is: its repair does."""


_IDENTIFIERS = {
    Rung.NOTHING: "interdit",
    Rung.MISCONCEPTION: """
        ordre_ignore un_pion_suffit absent_compte_mal_place
        colonnes_oubliees lignes_oubliees totaux_seulement cible_quelconque
        saisie_non_verifiee une_seule_saisie
    """,
    Rung.MISSED_RULE: """
        present_donc_mal_place toutes_les_paires doublons_mal_places bien_place_reutilise
        couleur_comptee_une_fois un_seul_passage index_premiere_occurrence
        doublons_tires doublons_jamais_tires trou_jamais_tire ordre_fixe tirage_biaise
        doublon_accepte inconnue_acceptee morceau_accepte doublon_refuse trou_refuse
        saisie_non_redemandee nouvelle_saisie_non_verifiee saisie_recommencee saisie_fait_planter
        nombre_non_affiche saisis_non_affiches choix_non_affiches
        pas_en_place argument_modifie exception_manquante
    """,
    Rung.EDITS: """
        syntaxe signature print_au_lieu_de_return return_manquant false_manquant true_manquant
        booleen_en_texte forme_du_resultat resultat_constant resultat_instable meme_liste
        parametre_ignore is_au_lieu_de_egal return_dans_la_boucle derniere_comparaison_seule
        premier_pion_oublie dernier_pion_oublie reponse_inversee
        bien_places_recomptes liste_modifiee_en_boucle compteur_bloque_a_un recherche_partielle
        resultats_inverses nombres_mal_emballes
        colonnes_lues_en_lignes cibles_inversees premiere_ligne_oubliee derniere_ligne_oubliee
        somme_non_remise_a_zero ou_au_lieu_de_et inegalite indice_au_lieu_de_cible
        exemple_au_lieu_du_parametre copie_superficielle
        longueur_incorrecte couleur_inconnue couleur_jamais_tiree borne_de_randint
        toujours_le_meme_code palette_videe tirage_sans_fin
        et_au_lieu_de_ou rappel_sans_return eval_de_la_saisie return_au_lieu_de_print
        texte_approche
    """,
}
RUNGS = {name: rung for rung, names in _IDENTIFIERS.items() for name in names.split()}
# In a scorer these are a line at the wrong depth. In `victoire`, seeing every peg is the exercise.
_ONE_PEG_DECIDES = ("return_dans_la_boucle", "derniere_comparaison_seule")


def rung_of(diagnosis: str, exercise: str) -> Rung:
    if exercise == "victoire" and diagnosis in _ONE_PEG_DECIDES:
        return Rung.MISCONCEPTION
    return RUNGS.get(diagnosis, Rung.EDITS)


@dataclass(frozen=True)
class Scale:
    """The table [bareme] of an assignment."""

    by_families: bool = False
    """The rule of version 0.1."""
    changed: dict[str, float] = field(default_factory=dict)
    """By key of `SHARES`, departure or diagnosis."""

    def share(self, key: str) -> float:
        return self.changed.get(key, SHARES[key][0])

    def cost(self, departure: Departure) -> float:
        if departure.value in SHARES:
            return self.share(departure.value)
        return self.changed.get(departure.value, self.share("ecart"))

    def as_json(self) -> dict[str, Any]:
        return {"regle": "familles", **self.changed} if self.by_families else dict(self.changed)
