//! The scale of partial credit: the table `[bareme]` of an assignment.

use std::collections::HashMap;

/// One line of the scale.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub key: &'static str,
    pub usual: f64,
    /// In French, for the teacher who edits it.
    pub meaning: &'static str,
}

const fn share(key: &'static str, usual: f64, meaning: &'static str) -> Share {
    Share { key, usual, meaning }
}

pub const NOTHING: Share = share("rien", 0.0, "fonction absente, vide ou constante");
pub const RIGHT_LOGIC: Share = share("logique_juste", 1.0, "le raisonnement est bon");
pub const MISCONCEPTION: Share =
    share("idee_fausse", 0.25, "ordre ignoré, premier pion seul, rien de vérifié…");
pub const MISSED_RULE: Share =
    share("regle_oubliee", 0.5, "l'essentiel est fait, il manque une règle");
/// For one edit, two and three. A longer repair is no longer the student's own work.
pub const BY_EDITS: [Share; 3] = [
    share("une_modification", 0.75, "à une petite modification d'une fonction juste"),
    share("deux_modifications", 0.6, "à deux"),
    share("trois_modifications", 0.45, "à trois"),
];
pub const OTHERWISE_WRONG: Share = share("autre_erreur", 0.4, "au plus, selon les cas réussis");
const DEPARTURE: Share = share("ecart", 0.1, "ce que retire chaque écart à l'énoncé");
const NO_FUNCTION: Share =
    share("sans_fonction", 0.5, "ce que retire un travail fait sans fonction");

pub const SHARES: [Share; 10] = [
    NOTHING,
    RIGHT_LOGIC,
    MISCONCEPTION,
    MISSED_RULE,
    BY_EDITS[0],
    BY_EDITS[1],
    BY_EDITS[2],
    OTHERWISE_WRONG,
    DEPARTURE,
    NO_FUNCTION,
];

/// The shares that a teacher changed, by key of `SHARES`, departure or mistake.
#[derive(Debug, Default)]
pub struct Scale(pub HashMap<String, f64>);

impl Scale {
    pub fn changed(&self, key: &str) -> Option<f64> {
        self.0.get(key).copied()
    }

    pub fn of(&self, share: Share) -> f64 {
        self.changed(share.key).unwrap_or(share.usual)
    }

    /// The part of a share that this departure from the statement takes off.
    pub fn cost(&self, departure: &str) -> f64 {
        let usual = if departure == NO_FUNCTION.key { NO_FUNCTION } else { DEPARTURE };
        self.changed(departure).unwrap_or(self.of(usual))
    }
}
