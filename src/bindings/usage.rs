//! Notes which references were reached, so that a copy which hands its work to `pions` is seen
//! however it imported it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub enum Reference {
    RandomCombinaison,
    Victoire,
    Positionnement,
    TesteSolution,
    ValeurUtilisateur,
    Informations,
}

static REACHED: [AtomicBool; 6] = [const { AtomicBool::new(false) }; 6];

impl Reference {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "random_combinaison" => Self::RandomCombinaison,
            "victoire" => Self::Victoire,
            "positionnement" => Self::Positionnement,
            "teste_solution" => Self::TesteSolution,
            "valeur_utilisateur" => Self::ValeurUtilisateur,
            "informations" => Self::Informations,
            _ => return None,
        })
    }

    /// Called by the reference itself, and by anything public that would do its job as well.
    #[inline]
    pub fn note_reached(self) {
        REACHED[self as usize].store(true, Relaxed);
    }

    /// Whether it was reached since the last time this was asked.
    pub fn take_reached(self) -> bool {
        REACHED[self as usize].swap(false, Relaxed)
    }
}
