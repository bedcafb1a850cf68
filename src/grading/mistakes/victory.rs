//! Mistakes in `victoire`.

use super::{Entry, Rung};
use crate::mastermind::Peg;

pub type Model = fn(&[Peg], &[Peg]) -> bool;

pub static CATALOGUE: &[Entry<Model>] = &[
    Entry::new(
        "ordre_ignore",
        Rung::Misconception,
        "L'ordre des pions est ignoré",
        "Avoir les bonnes couleurs ne suffit pas pour gagner : chacune doit aussi être à sa place.",
        &[
            |s, g| g.iter().all(|peg| s.contains(peg)),
            |s, g| g.iter().all(|peg| s.contains(peg)) && s.iter().all(|peg| g.contains(peg)),
            |s, g| sorted(s) == sorted(g),
        ],
    ),
    Entry::new(
        "return_dans_la_boucle",
        Rung::Misconception,
        "La fonction répond dès le premier pion",
        "Un return arrête la fonction, même au milieu d'une boucle. Un seul pion faux suffit pour \
         répondre non ; combien faut-il en avoir vu pour répondre oui ?",
        &[|s, g| s[0] == g[0]],
    ),
    Entry::new(
        "derniere_comparaison_seule",
        Rung::Misconception,
        "Seul le dernier pion décide du résultat",
        "Chaque tour de boucle efface la conclusion du précédent, ou la comparaison est placée \
         après la boucle. Un pion faux doit faire perdre, même si les suivants sont bons.",
        &[|s, g| s.last() == g.last()],
    ),
    Entry::new(
        "un_pion_suffit",
        Rung::Misconception,
        "Un seul pion bien placé suffit pour gagner",
        "Pour gagner, il faut que tous les pions soient bien placés, pas seulement l'un d'eux.",
        &[|s, g| s.iter().zip(g).any(|(hidden, guessed)| hidden == guessed)],
    ),
    Entry::new(
        "dernier_pion_oublie",
        Rung::Edits,
        "Le dernier pion n'est pas examiné",
        "Écrivez les indices que prend votre boucle : la borne de fin de range est exclue.",
        &[|s, g| s[..s.len() - 1] == g[..g.len() - 1]],
    ),
    Entry::new(
        "premier_pion_oublie",
        Rung::Edits,
        "Le premier pion n'est pas examiné",
        "En Python, le premier élément d'une liste a l'indice 0.",
        &[|s, g| s[1..] == g[1..]],
    ),
    Entry::new(
        "reponse_inversee",
        Rung::Edits,
        "True et False sont inversés",
        "La fonction doit renvoyer True quand le joueur a gagné. Relisez votre condition.",
        &[|s, g| s != g],
    ),
];

fn sorted(code: &[Peg]) -> Vec<Peg> {
    let mut pegs = code.to_vec();
    pegs.sort_unstable();
    pegs
}
