//! Mistakes in `valeur_utilisateur`. A model takes the rules and what is typed.

use super::{Entry, Rung};
use crate::grading::dialogues::{Ending, FIRST_UNKNOWN};
use crate::mastermind::{Peg, Rules};

pub type Model = fn(Rules, &[Peg]) -> Ending;

pub static CATALOGUE: &[Entry<Model>] = &[
    Entry::new(
        "saisie_non_verifiee",
        Rung::Misconception,
        "Les saisies ne sont pas vérifiées",
        "Une saisie qui n'est pas une couleur du jeu ne doit pas être enregistrée : il faut la \
         redemander. Si les doublons sont interdits, une couleur déjà choisie aussi.",
        &[|rules, typed| ask(rules, typed, |_, next| next())],
    ),
    Entry::new(
        "et_au_lieu_de_ou",
        Rung::Edits,
        "Une saisie n'est refusée que si elle est à la fois inconnue et répétée",
        "Une seule de ces deux raisons doit suffire pour redemander. Relisez vos and et vos or.",
        &[|rules, typed| {
            ask(rules, typed, |code, next| {
                until(next()?, next, |peg| is_known(peg) || !code.contains(&peg))
            })
        }],
    ),
    Entry::new(
        "doublon_accepte",
        Rung::MissedRule,
        "Une couleur déjà choisie est acceptée",
        "Vous refusez bien les couleurs inconnues. Il faut aussi refuser une couleur qui est déjà \
         dans la proposition, à n'importe quelle place.",
        &[
            |rules, typed| ask(rules, typed, |_, next| until(next()?, next, is_known)),
            |rules, typed| {
                ask(rules, typed, |code, next| {
                    until(next()?, next, |peg| {
                        is_known(peg) && (rules.repeats() || code.last() != Some(&peg))
                    })
                })
            },
        ],
    ),
    Entry::new(
        "inconnue_acceptee",
        Rung::MissedRule,
        "Une couleur inconnue est acceptée",
        "Vous refusez bien les doublons. Il faut aussi refuser ce qui n'est pas dans la liste des \
         couleurs.",
        &[|rules, typed| {
            ask(rules, typed, |code, next| until(next()?, next, |peg| rules.allows_next(code, peg)))
        }],
    ),
    Entry::new(
        "doublon_refuse",
        Rung::MissedRule,
        "Une couleur déjà choisie est refusée",
        "Les règles de ce sujet autorisent les doublons : la même couleur peut être saisie plusieurs fois.",
        &[|rules, typed| {
            ask(rules, typed, |code, next| {
                until(next()?, next, |peg| is_known(peg) && !code.contains(&peg))
            })
        }],
    ),
    Entry::new(
        "saisie_non_redemandee",
        Rung::MissedRule,
        "Une saisie refusée n'est pas redemandée",
        "La mauvaise saisie est bien écartée, mais elle use un tour de boucle et il manque un pion \
         à la fin. Sait-on à l'avance combien de questions il faudra poser ?",
        &[
            |rules, typed| first_entries_kept(rules, typed, |code, peg| is_valid(rules, code, peg)),
            |rules, typed| first_entries_kept(rules, typed, |_, peg| is_known(peg)),
        ],
    ),
    Entry::new(
        "nouvelle_saisie_non_verifiee",
        Rung::MissedRule,
        "La saisie redemandée échappe à une vérification",
        "Le joueur peut se tromper plusieurs fois de suite, et pas toujours de la même façon. \
         Chaque nouvelle saisie doit repasser tous les tests.",
        &[
            |rules, typed| {
                ask(rules, typed, |code, next| {
                    once(next()?, next, |peg| is_valid(rules, code, peg))
                })
            },
            |rules, typed| two_checks(rules, typed, true, true),
            |rules, typed| two_checks(rules, typed, true, false),
            |rules, typed| two_checks(rules, typed, false, true),
            |rules, typed| two_checks(rules, typed, false, false),
            |rules, typed| {
                ask(rules, typed, |code, next| match next()? {
                    peg if is_known(peg) => until(peg, next, |peg| rules.allows_next(code, peg)),
                    peg => until(peg, next, is_known),
                })
            },
        ],
    ),
    Entry::new(
        "rappel_sans_return",
        Rung::Edits,
        "Le résultat de la nouvelle tentative est perdu",
        "La couleur est bien redemandée, mais c'est la mauvaise saisie qui est gardée. Où va la \
         nouvelle réponse ? Si une fonction se rappelle elle-même, que devient son résultat ?",
        &[|rules, typed| {
            ask(rules, typed, |code, next| {
                let first = next()?;
                until(first, next, |peg| is_valid(rules, code, peg)).map(|_| first)
            })
        }],
    ),
    Entry::new(
        "saisie_recommencee",
        Rung::MissedRule,
        "Une mauvaise saisie fait tout recommencer",
        "Les pions déjà acceptés doivent être gardés : seul le pion refusé est redemandé.",
        &[|rules, typed| {
            let mut code = Vec::new();
            for &peg in typed {
                if is_valid(rules, &code, peg) {
                    code.push(peg)
                } else {
                    code.clear()
                }
                if code.len() == rules.length() {
                    return Ending::Returned(code);
                }
            }
            Ending::StillAsking
        }],
    ),
];

type Next<'a> = &'a mut dyn FnMut() -> Option<Peg>;

fn is_known(peg: Peg) -> bool {
    peg < FIRST_UNKNOWN
}

fn is_valid(rules: Rules, code: &[Peg], peg: Peg) -> bool {
    is_known(peg) && rules.allows_next(code, peg)
}

/// Fills a code by calling `read_peg` for each place.
fn ask(rules: Rules, typed: &[Peg], read_peg: impl Fn(&[Peg], Next<'_>) -> Option<Peg>) -> Ending {
    let (mut code, mut typed) = (Vec::new(), typed.iter().copied());
    while code.len() < rules.length() {
        match read_peg(&code, &mut || typed.next()) {
            Some(peg) => code.push(peg),
            None => return Ending::StillAsking,
        }
    }
    Ending::Returned(code)
}

/// Python's `while not accepts(peg): peg = input()`.
fn until(mut peg: Peg, next: Next<'_>, accepts: impl Fn(Peg) -> bool) -> Option<Peg> {
    while !accepts(peg) {
        peg = next()?;
    }
    Some(peg)
}

/// The same with `if` for `while`.
fn once(peg: Peg, next: Next<'_>, accepts: impl Fn(Peg) -> bool) -> Option<Peg> {
    if accepts(peg) { Some(peg) } else { next() }
}

/// One check after the other, never going back to the first.
fn two_checks(rules: Rules, typed: &[Peg], insists: bool, colour_first: bool) -> Ending {
    ask(rules, typed, |code, next| {
        [colour_first, !colour_first].into_iter().try_fold(next()?, |peg, checks_colour| {
            let accepts =
                |peg| if checks_colour { is_known(peg) } else { rules.allows_next(code, peg) };
            if insists { until(peg, next, accepts) } else { once(peg, next, accepts) }
        })
    })
}

fn first_entries_kept(rules: Rules, typed: &[Peg], keeps: impl Fn(&[Peg], Peg) -> bool) -> Ending {
    let mut code = Vec::new();
    for &peg in &typed[..rules.length()] {
        if keeps(&code, peg) {
            code.push(peg);
        }
    }
    Ending::Returned(code)
}
