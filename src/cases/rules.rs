//! What may be true of the values at a place: its test, and its French wording.

use std::collections::BTreeSet;

use super::Domain;
use super::graphs::{Graph, GraphRule, in_order};
use super::places::{Layout, field};
use super::value::{Kind, Value};

/// The part of an item by which items are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    Whole,
    Field(usize),
    /// As a day and an hour are one moment.
    FirstTwo,
}

impl By {
    pub fn of(self, item: &Value) -> Value {
        let part = |rank| if rank < item.items().len() { field(item, rank) } else { item }.clone();
        match self {
            Self::Whole => item.clone(),
            Self::Field(rank) => part(rank),
            Self::FirstTwo => Value::Group(Kind::Tuple, vec![part(0), part(1)]),
        }
    }
}

/// A number in a rule is another place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    NotNegative,
    NotZero,
    Between {
        least: f64,
        most: f64,
    },
    AtLeastItems {
        count: usize,
    },
    Length {
        count: usize,
    },
    Sorted {
        by: By,
        is_descending: bool,
    },
    Distinct(By),
    /// This field goes up by one from each item to the next.
    Consecutive {
        field: usize,
    },
    /// No two values of one case are equal.
    AllDifferent,
    /// The text has only the kinds of character, and of pairs of characters, that were seen.
    Characters,
    Balanced,
    SearchTree,
    Graph(GraphRule),
    SameLength(usize),
    IndexOf(usize),
    LengthOf(usize),
    AtMostLengthOf(usize),
    AtMost {
        other: usize,
        is_strict: bool,
    },
    Among(usize),
    InText(usize),
}

impl Rule {
    pub fn holds(self, domain: &Domain, place: usize, layout: &Layout<'_>) -> bool {
        let values = &layout[place];
        let mut numbers = values.iter().filter_map(|value| value.number());
        let lengths_at = |place: usize| layout[place].iter().filter_map(|value| value.length());
        let mut texts = values.iter().filter_map(|value| value.text());
        let keys = |by: By, test: &dyn Fn(&[Value]) -> bool| {
            let keys = |each: &Value| each.items().iter().map(|item| by.of(item)).collect();
            values.iter().map(|each| keys(each)).all(|keys: Vec<Value>| test(&keys))
        };
        match self {
            Self::NotNegative => numbers.all(|number| number >= 0.0),
            Self::NotZero => numbers.all(|number| number != 0.0),
            Self::Between { least, most } => {
                // Zero and negative numbers have rules of their own.
                numbers.all(|number| number <= most && (number >= least || least <= 1.0))
            }
            Self::AtLeastItems { count } => lengths_at(place).all(|length| length >= count),
            Self::Length { count } => lengths_at(place).all(|each| each == count || each == 0),
            Self::Sorted { by, is_descending } => keys(by, &|keys| {
                keys.is_sorted_by(|one, two| if is_descending { one >= two } else { one <= two })
            }),
            Self::Distinct(by) => keys(by, &|keys| are_different(keys.iter())),
            Self::Consecutive { field } => keys(By::Field(field), &|keys| {
                keys.is_sorted_by(|one, two| one.number().map(|one| one + 1.0) == two.number())
            }),
            Self::AllDifferent => are_different(values.iter().copied()),
            Self::Characters => texts.all(|text| domain.texts[place].allows(text)),
            Self::Balanced => texts.all(is_balanced),
            Self::SearchTree => {
                values.iter().all(|tree| in_order(&domain.places, place, tree).is_sorted())
            }
            Self::Graph(rule) => {
                values.iter().all(|each| Graph::of(each).is_some_and(|graph| graph.has(rule)))
            }
            Self::SameLength(other) => {
                lengths_at(place).chain(lengths_at(other)).collect::<BTreeSet<_>>().len() < 2
            }
            Self::IndexOf(other) => {
                numbers.all(|index| lengths_at(other).min().is_some_and(|n| index < n as f64))
            }
            Self::LengthOf(other) => numbers.all(|n| lengths_at(other).all(|l| l as f64 == n)),
            Self::AtMostLengthOf(other) => {
                numbers.all(|n| lengths_at(other).all(|l| n <= l as f64))
            }
            Self::AtMost { other, is_strict } => numbers.all(|number| {
                let mut bounds = layout[other].iter().filter_map(|value| value.number());
                bounds.all(|bound| number < bound || (number == bound && !is_strict))
            }),
            Self::Among(other) => {
                let members: BTreeSet<&Value> = layout[other].iter().copied().collect();
                values.iter().all(|value| is_no_value(value) || members.contains(value))
            }
            Self::InText(other) => texts.all(|part| {
                layout[other].iter().filter_map(|value| value.text()).all(|t| t.contains(part))
            }),
        }
    }

    /// By which Python knows the words of a statement that speak of it.
    pub fn topic(self) -> &'static str {
        match self {
            Self::NotNegative => "negative",
            Self::NotZero => "zero",
            Self::AtLeastItems { count: 1 } => "empty",
            Self::Sorted { .. } => "order",
            Self::Distinct(_) | Self::AllDifferent => "repeats",
            Self::Characters => "characters",
            Self::SameLength(_) => "lengths",
            Self::AtMost { .. } | Self::AtMostLengthOf(_) => "bounds",
            Self::Among(_) | Self::InText(_) => "absence",
            _ => "",
        }
    }

    pub fn wording(self, domain: &Domain, place: usize) -> String {
        let places = &domain.places;
        let name = &places[place].name;
        let other = |other: usize| &places[other].name;
        let key = |by: By| {
            let fields = places[place].item().map_or(&[][..], |item| places[item].fields());
            match by {
                By::Whole => format!("les éléments de {name}"),
                By::Field(rank) => format!("les {}", other(fields[rank])),
                By::FirstTwo => format!("les couples {}, {}", other(fields[0]), other(fields[1])),
            }
        };
        match self {
            Self::NotNegative => format!("{name} n'est jamais négatif"),
            Self::NotZero => format!("{name} n'est jamais nul"),
            Self::Between { least, most } if most.is_infinite() => {
                format!("{name} vaut au moins {least}")
            }
            Self::Between { least, most } => format!("{name} va de {least} à {most}"),
            Self::AtLeastItems { count: 1 } => format!("{name} n'est jamais vide"),
            Self::AtLeastItems { count } => format!("{name} a au moins {count} éléments"),
            Self::Length { count } => format!("{name} est de longueur {count}"),
            Self::Sorted { by, is_descending } => {
                let order = if is_descending { "décroissant" } else { "croissant" };
                format!("{} sont triés dans l'ordre {order}", key(by))
            }
            Self::Distinct(by) => format!("{} sont distincts", key(by)),
            Self::Consecutive { field } => format!("{} se suivent", key(By::Field(field))),
            Self::AllDifferent => format!("les {name} sont distincts"),
            Self::Characters => format!("{name} n'a que {}", domain.texts[place].wording()),
            Self::Balanced => format!("{name} est bien parenthésé"),
            Self::SearchTree => format!("{name} est un arbre binaire de recherche"),
            Self::Graph(rule) => format!("{name} {}", rule.wording()),
            Self::SameLength(own) if own == place => format!("les {name} ont la même longueur"),
            Self::SameLength(them) => format!("{name} et {} ont la même longueur", other(them)),
            Self::IndexOf(them) => format!("{name} est un indice valide de {}", other(them)),
            Self::LengthOf(them) => format!("{name} est la longueur de {}", other(them)),
            Self::AtMostLengthOf(them) => format!("{name} ne dépasse pas len({})", other(them)),
            Self::AtMost { other: them, is_strict } => {
                format!("{name} {} {}", if is_strict { "<" } else { "<=" }, other(them))
            }
            Self::Among(them) => format!("{name} est présent dans {}", other(holder(domain, them))),
            Self::InText(them) => format!("{name} est présent dans {}", other(them)),
        }
    }
}

/// The container whose items, keys or labels are at this place.
fn holder(domain: &Domain, place: usize) -> usize {
    let mut place = place;
    while !domain.places[place].is_single {
        place = domain.places[place].parent;
    }
    place
}

/// As a missing child is written in a tree that is kept in a dict.
pub fn is_no_value(value: &Value) -> bool {
    *value == Value::None || value.text() == Some("")
}

fn are_different<'v>(mut values: impl Iterator<Item = &'v Value>) -> bool {
    let mut known = BTreeSet::new();
    values.all(|value| is_no_value(value) || known.insert(value))
}

pub const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

fn is_balanced(text: &str) -> bool {
    let mut awaited = Vec::new();
    for character in text.chars() {
        for (opening, closing) in BRACKETS {
            if character == opening {
                awaited.push(closing);
            } else if character == closing && awaited.pop() != Some(closing) {
                return false;
            }
        }
    }
    awaited.is_empty()
}
