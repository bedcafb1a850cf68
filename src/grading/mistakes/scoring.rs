//! Mistakes in `positionnement`. A model takes the secret `s` and the guess `g`.

use super::{Entry, Rung};
use crate::mastermind::{Code, Peg};

/// Well placed, then misplaced.
type Counts = (i32, i32);
pub type Model = fn(&[Peg], &[Peg]) -> Counts;

pub static CATALOGUE: &[Entry<Model>] = &[
    Entry::new(
        "present_donc_mal_place",
        Rung::MissedRule,
        "Tout pion dont la couleur est dans l'autre code compte comme mal placé",
        "Un pion ne peut servir qu'une fois. Si le secret a un seul rouge et la proposition trois, \
         un seul des trois compte. Comment retenir qu'un pion a déjà servi ?",
        &[|s, g| peg_by_peg(s, g, 0..s.len())],
    ),
    Entry::new(
        "toutes_les_paires",
        Rung::MissedRule,
        "Un même pion est compté avec chaque pion de sa couleur",
        "Dès qu'un pion a trouvé un partenaire dans l'autre code, il faut arrêter de chercher pour \
         lui, et ce partenaire ne doit plus servir.",
        &[
            |s, g| (well(s, g), matching_pairs(s, g, |i, j| i != j)),
            |s, g| (well(s, g), matching_pairs(s, g, |i, _| s[i] != g[i])),
            |s, g| (well(s, g), matching_pairs(s, g, |i, j| s[i] != g[i] && s[j] != g[j])),
        ],
    ),
    Entry::new(
        "doublons_mal_places",
        Rung::MissedRule,
        "Les doublons ne sont traités que pour les pions bien placés",
        "Vous écartez les pions bien placés, et c'est juste. Mais les deux pions qui ont fait un mal \
         placé, un dans chaque code, ne doivent plus servir non plus.",
        &[
            |s, g| (well(s, g), count(rest(g, s), |peg| rest(s, g).contains(peg))),
            |s, g| {
                (
                    well(s, g),
                    count(rest(g, s), |peg| s.contains(peg) && !placed(s, g).contains(peg)),
                )
            },
            |s, g| {
                let placed_before = |i: usize| placed(&s[..i], &g[..i]).contains(&g[i]);
                (
                    well(s, g),
                    count(0..s.len(), |&i| s[i] != g[i] && s.contains(&g[i]) && !placed_before(i)),
                )
            },
        ],
    ),
    Entry::new(
        "bien_place_reutilise",
        Rung::MissedRule,
        "Un pion bien placé sert une seconde fois pour un mal placé",
        "Un pion bien placé est pris dans les deux codes : il ne doit plus servir quand vous \
         cherchez les mal placés, ni dans l'un ni dans l'autre.",
        &[
            |s, g| (well(s, g), in_common(s, &rest(g, s))),
            |s, g| (well(s, g), count(distinct(&rest(g, s)), |peg| s.contains(peg))),
            |s, g| {
                (well(s, g), count(0..s.len(), |&i| (0..s.len()).any(|j| i != j && s[j] == g[i])))
            },
        ],
    ),
    Entry::new(
        "couleur_comptee_une_fois",
        Rung::MissedRule,
        "Chaque couleur ne compte qu'une fois",
        "Un ensemble (set), ou une liste des couleurs déjà vues, oublie combien de fois une couleur \
         apparaît. Deux rouges dans chaque code comptent pour deux pions.",
        &[
            |s, g| (well(s, g), shared_colours(s, g) - well(s, g)),
            |s, g| (well(s, g), (shared_colours(s, g) - well(s, g)).max(0)),
            |s, g| (well(s, g), shared_colours(&rest(s, g), &rest(g, s))),
            |s, g| (well(s, g), shared_colours(s, g) - placed_colours(s, g)),
            |s, g| (placed_colours(s, g), shared_colours(s, g) - placed_colours(s, g)),
            |s, g| {
                let is_new = |i: usize| !g[..i].contains(&g[i]);
                (well(s, g), count(0..s.len(), |&i| s[i] != g[i] && s.contains(&g[i]) && is_new(i)))
            },
        ],
    ),
    // The total for the misplaced, and one marker for both lists, cannot be told apart.
    Entry::new(
        "bien_places_recomptes",
        Rung::Edits,
        "Les pions bien placés sont comptés aussi parmi les mal placés",
        "Un pion est soit bien placé, soit mal placé, jamais les deux. Suivez dans votre \
         code un pion bien placé de l'exemple : à quel moment est-il compté une seconde fois ?",
        &[
            |s, g| (well(s, g), in_common(s, g)),
            |s, g| (well(s, g), count(g.iter().copied(), |peg| s.contains(peg))),
            |s, g| (well(s, g), matching_pairs(s, g, |_, _| true)),
            |s, g| (well(s, g), shared_colours(s, g)),
            |s, g| one_marker(s, g, |i, j| i != j),
        ],
    ),
    Entry::new(
        "absent_compte_mal_place",
        Rung::Misconception,
        "Tout pion qui n'est pas bien placé compte comme mal placé",
        "Il y a trois sortes de pions : bien placés, mal placés, et ceux dont la couleur n'est \
         pas du tout dans le secret. Ces derniers ne comptent pas.",
        &[|s, g| (well(s, g), s.len() as i32 - well(s, g))],
    ),
    Entry::new(
        "un_seul_passage",
        Rung::MissedRule,
        "Un mal placé prend un pion qui était bien placé plus loin",
        "Tant que vous n'avez pas parcouru tout le code, vous ne savez pas quels pions sont bien \
         placés. Dans quel ordre faut-il compter les deux sortes de pions ?",
        &[
            |s, g| one_pass(s, g, |left, i| (s[i] == g[i]).then(|| left[i] = USED)),
            |s, g| one_pass(s, g, |left, i| (left[i] == g[i]).then(|| left[i] = USED)),
            |s, g| one_pass(s, g, |left, i| (s[i] == g[i]).then(|| _ = take(left, g[i]))),
        ],
    ),
    Entry::new(
        "index_premiere_occurrence",
        Rung::MissedRule,
        "Seule la première place d'une couleur est regardée",
        "La méthode index donne toujours la première place d'une valeur, même si elle apparaît \
         plusieurs fois. Il vous faut la place du pion que vous êtes en train d'examiner.",
        &[
            |s, g| by_first_place(s, g, |i| first(s, g[i]) == first(g, g[i])),
            |s, g| by_first_place(s, g, |i| first(s, g[i]) == Some(i)),
            |s, g| by_first_place(s, g, |i| first(g, g[i]).is_some_and(|j| s[j] == g[i])),
        ],
    ),
    Entry::new(
        "liste_modifiee_en_boucle",
        Rung::Edits,
        "Des pions sont retirés d'une liste pendant qu'on la parcourt",
        "Quand on retire un élément de la liste qu'une boucle for parcourt, les suivants se \
         décalent et la boucle en saute un. Retirez-les d'une autre liste que celle-là.",
        &[
            |s, g| {
                let mut left = rest(g, s);
                let found = rest(s, g)
                    .into_iter()
                    .map(|peg| remove_while_looping(&mut left, |other| other == peg));
                (well(s, g), found.sum())
            },
            |s, g| {
                let mut left = rest(s, g);
                (well(s, g), remove_while_looping(&mut rest(g, s), |peg| take(&mut left, peg)))
            },
            |s, g| {
                (well(s, g), remove_while_looping(&mut rest(g, s), |peg| rest(s, g).contains(&peg)))
            },
            |s, g| {
                let mut left = s.to_vec();
                (
                    well(s, g),
                    remove_while_looping(&mut g.to_vec(), |peg| take(&mut left, peg)) - well(s, g),
                )
            },
        ],
    ),
    Entry::new(
        "compteur_bloque_a_un",
        Rung::Edits,
        "Un compteur ne dépasse jamais 1",
        "Le compteur reçoit la valeur 1 au lieu d'augmenter de 1. Regardez de près ses signes : \
         =+ et += ne font pas la même chose.",
        &[
            |s, g| (well(s, g), right(s, g).1.min(1)),
            |s, g| (well(s, g).min(1), right(s, g).1),
            |s, g| (well(s, g).min(1), right(s, g).1.min(1)),
            |s, g| (well(s, g).min(1), in_common(s, g) - well(s, g).min(1)),
        ],
    ),
    Entry::new(
        "recherche_partielle",
        Rung::Edits,
        "La couleur n'est cherchée que d'un côté du pion",
        "La bonne place d'un pion mal placé peut être avant lui comme après lui. Regardez les \
         bornes de votre recherche.",
        &[|s, g| (well(s, g), count(0..s.len(), |&i| s[i] != g[i] && s[..i].contains(&g[i])))],
    ),
    Entry::new(
        "resultats_inverses",
        Rung::Slip,
        "Les deux nombres sont inversés",
        "Vos comptes sont bons, mais il faut renvoyer les bien placés d'abord, puis les mal placés.",
        &[|s, g| (right(s, g).1, right(s, g).0)],
    ),
    Entry::new(
        "return_dans_la_boucle",
        Rung::Edits,
        "La fonction répond avant la fin de la boucle",
        "Un return arrête la fonction, même au milieu d'une boucle. Regardez l'indentation du \
         vôtre : quand les comptes sont-ils terminés ?",
        &[
            |s, g| peg_by_peg(s, g, 0..1),
            |s, g| (well(s, g), peg_by_peg(s, g, 0..1).1),
            |s, g| {
                (well(s, g), count(rest(g, s).into_iter().take(1), |peg| rest(s, g).contains(peg)))
            },
            |s, g| (well(s, g), i32::from(s.contains(&g[0])) - well(s, g)),
        ],
    ),
    Entry::new(
        "derniere_comparaison_seule",
        Rung::Edits,
        "Seul le dernier pion est compté",
        "Les compteurs repartent de zéro à chaque tour de boucle, ou la comparaison est placée \
         après la boucle. Regardez l'indentation : qu'est-ce qui doit être répété ?",
        &[
            |s, g| peg_by_peg(s, g, s.len() - 1..s.len()),
            |s, g| (well(s, g), peg_by_peg(s, g, s.len() - 1..s.len()).1),
        ],
    ),
    Entry::new(
        "dernier_pion_oublie",
        Rung::Edits,
        "Le dernier pion n'est pas examiné",
        "Écrivez les indices que prend votre boucle : la borne de fin de range est exclue.",
        &[
            |s, g| peg_by_peg(s, g, 0..s.len() - 1),
            |s, g| right(but_last(s), but_last(g)),
            |s, g| (well(s, g), peg_by_peg(s, g, 0..s.len() - 1).1),
            |s, g| (well(s, g), right(but_last(s), but_last(g)).1),
            |s, g| {
                (well(s, g), count(0..s.len(), |&i| s[i] != g[i] && but_last(s).contains(&g[i])))
            },
            |s, g| (well(but_last(s), g), right(s, g).1),
            |s, g| (well(but_last(s), g), in_common(s, g) - well(but_last(s), g)),
        ],
    ),
    Entry::new(
        "premier_pion_oublie",
        Rung::Edits,
        "Le premier pion n'est pas examiné",
        "En Python, le premier élément d'une liste a l'indice 0.",
        &[
            |s, g| peg_by_peg(s, g, 1..s.len()),
            |s, g| right(&s[1..], &g[1..]),
            |s, g| (well(s, g), peg_by_peg(s, g, 1..s.len()).1),
            |s, g| (well(&s[1..], &g[1..]), in_common(s, g) - well(&s[1..], &g[1..])),
        ],
    ),
];

const USED: Peg = Peg::MAX;

fn right(s: &[Peg], g: &[Peg]) -> Counts {
    let feedback = Code::new(s).score(&Code::new(g));
    (feedback.well_placed as i32, feedback.misplaced as i32)
}

fn count<T>(items: impl IntoIterator<Item = T>, counts: impl FnMut(&T) -> bool) -> i32 {
    items.into_iter().filter(counts).count() as i32
}

fn well(s: &[Peg], g: &[Peg]) -> i32 {
    count(s.iter().zip(g), |(hidden, guessed)| hidden == guessed)
}

/// The pegs that are well placed.
fn placed(s: &[Peg], g: &[Peg]) -> Vec<Peg> {
    s.iter().zip(g).filter(|(hidden, guessed)| hidden == guessed).map(|(&peg, _)| peg).collect()
}

/// The pegs of `code` that are not well placed.
fn rest(code: &[Peg], other: &[Peg]) -> Vec<Peg> {
    code.iter().zip(other).filter(|(peg, facing)| peg != facing).map(|(&peg, _)| peg).collect()
}

fn but_last(code: &[Peg]) -> &[Peg] {
    &code[..code.len() - 1]
}

fn first(code: &[Peg], peg: Peg) -> Option<usize> {
    code.iter().position(|&held| held == peg)
}

fn distinct(pegs: &[Peg]) -> impl Iterator<Item = Peg> {
    (0..pegs.len()).filter(|&i| first(pegs, pegs[i]) == Some(i)).map(|i| pegs[i])
}

fn shared_colours(s: &[Peg], g: &[Peg]) -> i32 {
    count(distinct(g), |peg| s.contains(peg))
}

fn placed_colours(s: &[Peg], g: &[Peg]) -> i32 {
    distinct(&placed(s, g)).count() as i32
}

/// Marks the first such peg as used, if there is one.
fn take(left: &mut [Peg], peg: Peg) -> bool {
    first(left, peg).map(|place| left[place] = USED).is_some()
}

/// How many pegs can be paired by colour, each serving once.
fn in_common(s: &[Peg], g: &[Peg]) -> i32 {
    let mut left = s.to_vec();
    count(g, |&&peg| take(&mut left, peg))
}

fn matching_pairs(s: &[Peg], g: &[Peg], counted: impl Fn(usize, usize) -> bool) -> i32 {
    (0..s.len()).map(|i| count(0..g.len(), |&j| s[i] == g[j] && counted(i, j))).sum()
}

/// The usual first attempt, right as long as nothing repeats, over some of the places.
fn peg_by_peg(s: &[Peg], g: &[Peg], places: std::ops::Range<usize>) -> Counts {
    (
        count(places.clone(), |&i| s[i] == g[i]),
        count(places, |&i| s[i] != g[i] && s.contains(&g[i])),
    )
}

fn by_first_place(s: &[Peg], g: &[Peg], seems_placed: impl Fn(usize) -> bool) -> Counts {
    let well_placed = count(0..g.len(), |&i| seems_placed(i));
    (well_placed, count(g, |peg| s.contains(peg)) - well_placed)
}

/// `take_exact` uses up the secret's peg and gives `Some` when it finds this place well placed.
fn one_pass(s: &[Peg], g: &[Peg], take_exact: impl Fn(&mut [Peg], usize) -> Option<()>) -> Counts {
    let (mut left, mut counts) = (s.to_vec(), (0, 0));
    for (i, &peg) in g.iter().enumerate() {
        if take_exact(&mut left, i).is_some() {
            counts.0 += 1;
        } else if take(&mut left, peg) {
            counts.1 += 1;
        }
    }
    counts
}

/// Both codes get the same mark for a used peg, and `may_pair` says which places are compared.
fn one_marker(s: &[Peg], g: &[Peg], may_pair: impl Fn(usize, usize) -> bool) -> Counts {
    let marked = |code: &[Peg], i: usize| if s[i] == g[i] { USED } else { code[i] };
    let mut left: Vec<Peg> = (0..s.len()).map(|i| marked(s, i)).collect();
    let finds_partner = |&i: &usize| {
        let partner = (0..s.len()).find(|&j| may_pair(i, j) && left[j] == marked(g, i));
        partner.map(|j| left[j] = USED).is_some()
    };
    (well(s, g), count(0..g.len(), finds_partner))
}

/// Python's `for peg in pegs: if matches(peg): pegs.remove(peg)`. Gives the number removed.
fn remove_while_looping(pegs: &mut Vec<Peg>, mut matches: impl FnMut(Peg) -> bool) -> i32 {
    let (mut next, mut removed) = (0, 0);
    while let Some(&peg) = pegs.get(next) {
        if matches(peg) {
            pegs.remove(first(pegs, peg).unwrap_or(next));
            removed += 1;
        }
        next += 1;
    }
    removed
}
