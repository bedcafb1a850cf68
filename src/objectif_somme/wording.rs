//! The French of explanations and hints.

use std::collections::BTreeSet;

use super::explain::Deduction;
use super::position::Position;
use super::puzzle::{Cell, Line, Places, Puzzle, each};
use super::reasoning::Rule;
use super::search::masks;

/// The longest list of combinations or consequences that a sentence spells out.
const LONGEST_LIST: usize = 8;

pub fn deduction(position: &Position, deduction: Deduction) -> String {
    let Deduction { rule, line, places, keep } = deduction;
    let (target, missing) = (position.puzzle.target(line), position.missing(line));
    let goal = match target - missing {
        0 => format!("{line} doit faire {target}"),
        kept => format!("{line} doit faire {target} et a déjà {kept} : il manque {missing}"),
    };
    let digits = digits(position.puzzle, line, places);
    let (several, verb) = (!places.is_power_of_two(), verb(keep));
    let agreed = |one, many| if several { many } else { one };
    match rule {
        Rule::TooLarge => format!(
            "{goal}. On vide {digits}, {} que {missing}.",
            agreed("plus grand", "plus grands")
        ),
        Rule::TargetMet if target == 0 => format!("{goal}. On vide {digits}."),
        Rule::TargetMet => {
            format!("Les chiffres gardés de {line} font déjà sa cible, {target}. On vide {digits}.")
        }
        Rule::Needed => format!("{goal}. {} On garde {digits}.", shortfall(position, line, places)),
        Rule::Parity => format!(
            "{goal}, un nombre {}, et il ne reste qu'un chiffre impair. On {verb} {digits}.",
            if keep { "impair" } else { "pair" }
        ),
        Rule::Combinations => {
            let sums = combinations(position, line);
            let because = match keep {
                true if sums.len() == 1 => "",
                true => agreed(", qui sert à chaque fois", ", qui servent à chaque fois"),
                false => agreed(", qui ne sert jamais", ", qui ne servent jamais"),
            };
            format!("{goal}. {} On {verb} {digits}{because}.", possibilities(&sums))
        }
    }
}

/// The sets of open digits that make up what a line lacks, each from its largest digit down.
pub fn combinations(position: &Position, line: Line) -> BTreeSet<Vec<u8>> {
    let mut open: Vec<_> =
        each(position.open(line)).map(|place| position.puzzle.digit_at(line, place)).collect();
    open.sort_unstable();
    // The last digit is the lowest bit of a mask.
    let chosen = |mask| each(mask).map(|bit| open[open.len() - 1 - bit]).collect();
    masks(&open, position.missing(line).into()).into_iter().map(chosen).collect()
}

pub fn contradiction(
    puzzle: &Puzzle,
    cell: Cell,
    keep: bool,
    chain: &[Deduction],
    dead_end: Line,
) -> String {
    let mut consequences: Vec<_> = (chain.iter().take(LONGEST_LIST))
        .map(|&Deduction { line, places, keep, .. }| {
            format!("{line} oblige à {}r {}", verb(keep), digits(puzzle, line, places))
        })
        .collect();
    if chain.len() > LONGEST_LIST {
        consequences.push("et ainsi de suite".to_owned());
    }
    format!(
        "Supposons qu'on {} {digit}. Alors {}. Mais {dead_end} ne peut plus faire {}. On {} donc {digit}.",
        verb(!keep),
        consequences.join(" ; "),
        puzzle.target(dead_end),
        verb(keep),
        digit = placed(puzzle, cell),
    )
}

pub fn search(puzzle: &Puzzle, cell: Cell, keep: bool) -> String {
    format!(
        "Aucune règle ne suffit ici : il faut essayer toutes les possibilités. Dans la seule qui \
         convient, on {} {}.",
        verb(keep),
        placed(puzzle, cell)
    )
}

pub fn choice(puzzle: &Puzzle, cell: Cell, keep: bool) -> String {
    format!(
        "Il reste plusieurs solutions : on peut garder {} ou le vider. Choisissons de le {}r.",
        placed(puzzle, cell),
        verb(keep)
    )
}

pub fn mistake(puzzle: &Puzzle, cell: Cell, keep: bool) -> String {
    format!("Il y a une erreur : il fallait {}r {}.", verb(keep), placed(puzzle, cell))
}

/// Why a puzzle with no solution has none, as far as a glance can tell.
pub fn unsolvable(puzzle: &Puzzle) -> String {
    let position = Position::start(puzzle);
    let hopeless = puzzle.lines().find(|&line| position.forced_by_combinations(line).is_none());
    let cause = match (hopeless, puzzle.target_totals()) {
        (Some(line), _) if puzzle.target(line) == 0 => {
            format!("la cible de {line} vaut 0, alors que chaque ligne doit garder un chiffre")
        }
        (Some(line), _) => {
            format!("les chiffres de {line} ne peuvent pas faire {}", puzzle.target(line))
        }
        (None, [rows, columns]) if rows != columns => format!(
            "les cibles des lignes font {rows} en tout, et celles des colonnes {columns} ; ces deux \
             totaux devraient être égaux"
        ),
        _ => "on ne peut pas atteindre toutes les cibles à la fois".to_owned(),
    };
    format!("Cette grille n'a pas de solution : {cause}.")
}

fn shortfall(position: &Position, line: Line, needed: Places) -> String {
    let available = position.available(line);
    match (position.surplus(line), needed.is_power_of_two()) {
        (0, true) => "Il ne reste qu'un chiffre.".to_owned(),
        (0, false) => format!("Les chiffres restants font tout juste {available}."),
        (_, true) => {
            let digit = position.puzzle.digit_at(line, needed.trailing_zeros() as usize);
            format!(
                "Sans le {digit}, les chiffres restants ne font que {}.",
                available - i32::from(digit)
            )
        }
        (surplus, false) => format!(
            "Les chiffres restants font {available}, soit {surplus} de trop : on ne peut pas vider \
             un chiffre plus grand que {surplus}."
        ),
    }
}

fn possibilities(sums: &BTreeSet<Vec<u8>>) -> String {
    let written =
        |digits: &Vec<u8>| digits.iter().map(u8::to_string).collect::<Vec<_>>().join(" + ");
    let sums: Vec<_> = sums.iter().rev().map(written).collect();
    match sums.len() {
        1 => format!("Une seule façon d'y arriver : {}.", sums[0]),
        count @ ..=LONGEST_LIST => {
            format!("Il y a {count} façons d'y arriver : {}.", sums.join(" ; "))
        }
        count => format!("Il y a {count} façons d'y arriver, dont {}.", sums[..3].join(" ; ")),
    }
}

fn verb(keep: bool) -> &'static str {
    if keep { "garde" } else { "vide" }
}

/// "le 7 (L0 C2)"
fn placed(puzzle: &Puzzle, cell: Cell) -> String {
    format!("le {} ({cell})", puzzle.digit(cell))
}

/// "le 8 (C0), le 6 (C1) et le 8 (C3)"
fn digits(puzzle: &Puzzle, line: Line, places: Places) -> String {
    let named: Vec<_> = each(places)
        .map(|place| format!("le {} ({})", puzzle.digit_at(line, place), line.crossing(place)))
        .collect();
    match named.split_last() {
        Some((last, first)) if !first.is_empty() => format!("{} et {last}", first.join(", ")),
        _ => named.concat(),
    }
}
