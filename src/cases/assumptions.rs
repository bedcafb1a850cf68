//! Finds what all the examples share, and so what the statement may promise to students.

use super::Domain;
use super::graphs::{Graph, GraphRule, tree_fields};
use super::places::{Form, Layout, Place, Role};
use super::rules::{By, Rule};
use super::texts::Texts;
use super::value::{Kind, Value};

/// So many values of one length, or among 0 and 1, are no coincidence.
const TELLING_COUNT: usize = 4;
/// A longer list is a table of data, whatever its length.
const LONGEST_FIXED: usize = 12;
/// Relations are sought between every two places.
const MOST_RELATED: usize = 60;

#[derive(Clone, Copy, Debug)]
pub struct Assumption {
    pub(super) place: usize,
    pub(super) rule: Rule,
    /// Otherwise examples often share it by chance, and the reference must show that it needs it.
    pub is_firm: bool,
}

impl Assumption {
    pub(super) fn holds(&self, domain: &Domain, layout: &Layout<'_>) -> bool {
        self.rule.holds(domain, self.place, layout)
    }

    /// How the names in a table are spelt is not worth a teacher's reading.
    pub(super) fn is_minor(&self, domain: &Domain) -> bool {
        let own = &domain.places[self.place];
        let is_of_spelling = matches!(self.rule, Rule::Characters | Rule::AtLeastItems { .. });
        is_of_spelling
            && own.texts().next().is_some()
            && matches!(own.role, Role::Field | Role::Key)
    }

    pub fn topic(&self) -> &'static str {
        self.rule.topic()
    }

    pub fn wording(&self, domain: &Domain) -> String {
        self.rule.wording(domain, self.place)
    }
}

/// A rule worth testing, and whether it would be firm.
type Candidate = (Rule, bool);

pub fn shared(domain: &Domain) -> Vec<Assumption> {
    let places = &domain.places;
    let layouts: Vec<Layout<'_>> = domain.examples.iter().map(|case| places.layout(case)).collect();
    let mut found: Vec<Assumption> = Vec::new();
    for place in 1..places.0.len() {
        if matches!(places[place].role, Role::Calls | Role::Call) {
            continue;
        }
        let mut candidates = of_numbers(domain, &places[place]);
        candidates.extend(of_lengths(domain, place));
        candidates.extend(of_items(domain, place));
        candidates.extend(of_the_whole(domain, place, &layouts));
        for other in 1..places.0.len().min(MOST_RELATED) {
            candidates.extend(relations(domain, place, other));
        }
        for (rule, is_firm) in candidates {
            let assumption = Assumption { place, rule, is_firm };
            let is_implied = found.iter().any(|known| implies(domain, known, &assumption));
            if !is_implied && layouts.iter().all(|layout| assumption.holds(domain, layout)) {
                found.push(assumption);
            }
        }
    }
    found
}

/// Of two rules that always break together, neither could be tried alone.
fn implies(domain: &Domain, known: &Assumption, new: &Assumption) -> bool {
    let is_here = known.place == new.place;
    match (known.rule, new.rule) {
        (Rule::Distinct(By::Field(_) | By::FirstTwo), Rule::Distinct(By::Whole))
        | (Rule::Distinct(By::Field(0 | 1)), Rule::Distinct(By::FirstTwo))
        | (Rule::Sorted { .. }, Rule::Sorted { by: By::Whole, .. })
        | (Rule::Between { .. }, Rule::Between { .. })
        | (Rule::AtMost { .. }, Rule::AtMost { .. })
        | (Rule::AtLeastItems { .. }, Rule::AtLeastItems { .. })
        | (Rule::Among(_), Rule::Among(_)) => is_here,
        (Rule::IndexOf(one) | Rule::LengthOf(one), Rule::AtMostLengthOf(two)) => {
            is_here && one == two
        }
        (Rule::Length { .. }, Rule::SameLength(other)) => {
            is_here && known.is_firm && other == new.place
        }
        // Vertices are neighbours of several others.
        (Rule::Graph(GraphRule::Symmetric), Rule::AllDifferent) => {
            let row = domain.places[new.place].parent;
            let holder = domain.places[row].parent;
            [holder, domain.places[holder].parent].contains(&known.place)
        }
        (Rule::Distinct(_), Rule::AllDifferent) => {
            let parent = domain.places[new.place].parent;
            domain.places[known.place].is_single
                && [parent, domain.places[parent].parent].contains(&known.place)
        }
        _ => false,
    }
}

fn of_numbers(domain: &Domain, place: &Place) -> Vec<Candidate> {
    if place.numbers().next().is_none() {
        return Vec::new();
    }
    let mut found = Vec::new();
    let is_within = |least: f64, most: f64| place.numbers().all(|n| (least..=most).contains(&n));
    if is_within(0.0, f64::INFINITY) {
        found.extend([(Rule::NotNegative, true), (Rule::NotZero, true)]);
    }
    let is_whole = place.numbers().all(|number| number.fract() == 0.0);
    if is_within(0.0, 1.0) && (!is_whole || place.numbers().count() >= TELLING_COUNT) {
        found.push((Rule::Between { least: 0.0, most: 1.0 }, true));
    }
    let own_name =
        place.name.trim_end_matches("[i]").rsplit(['.', '"']).find(|part| part.len() > 1);
    let own_name = own_name.unwrap_or_default().to_lowercase();
    for (word, least, most) in &domain.hints.ranges {
        let is_named =
            own_name.split(['_', ' ', '[']).any(|part| part.trim_end_matches('s') == word);
        if (word.is_empty() || is_named) && is_within(*least, *most) {
            found.push((Rule::Between { least: *least, most: *most }, true));
        }
    }
    found
}

fn of_lengths(domain: &Domain, place: usize) -> Vec<Candidate> {
    let own = &domain.places[place];
    let is_free_text = matches!(domain.texts[place], Texts::Free(_));
    let lengths: Vec<usize> = own.seen.iter().filter_map(Value::length).collect();
    if lengths.is_empty() || !(own.item().is_some() || is_free_text) {
        return Vec::new();
    }
    let fewest = if own.is_single { domain.hints.fewest.max(1) } else { 1 };
    let mut found =
        vec![(Rule::AtLeastItems { count: fewest }, true), (Rule::AtLeastItems { count: 1 }, true)];
    let count = lengths.iter().copied().max().unwrap_or(0);
    let is_table = own.seen.iter().any(|value| value.kind() == Some(&Kind::Dict));
    let is_told = domain.hints.stated.contains(&count) || (is_free_text && count == 1);
    let is_telling = own.is_single && lengths.len() >= TELLING_COUNT && own.seen[0] != own.seen[1];
    let is_short = count <= LONGEST_FIXED || is_told;
    if !is_table && is_short && lengths.iter().all(|&length| length == count) {
        found.push((Rule::Length { count }, is_told || is_telling));
    }
    if !own.is_single && own.item().is_some() && own.role == Role::Item && lengths.len() > 1 {
        found.push((Rule::SameLength(place), true));
    }
    found
}

/// On the order of a container's items, and on their repeats.
fn of_items(domain: &Domain, place: usize) -> Vec<Candidate> {
    let own = &domain.places[place];
    let is_pair = own.fields().len() == 2 && own.seen.iter().all(is_pair_of_like_values);
    let fields = own.item().map_or(&[][..], |item| domain.places[item].fields());
    let kind = own.seen.iter().find_map(Value::kind);
    let is_scalar = |place: usize| domain.places[place].seen.iter().all(|v| v.kind().is_none());
    let mut keys: Vec<By> = Vec::new();
    if own.item().is_some() && kind == Some(&Kind::Dict) {
        keys.extend(fields.get(1).filter(|&&value| is_scalar(value)).map(|_| By::Field(1)));
    } else if matches!(kind, Some(Kind::List | Kind::Tuple)) && (own.item().is_some() || is_pair) {
        keys.extend((0..fields.len()).filter(|&rank| is_scalar(fields[rank])).map(By::Field));
        keys.extend((fields.len() > 2).then_some(By::FirstTwo));
        keys.extend((own.item().is_none_or(is_scalar) || !fields.is_empty()).then_some(By::Whole));
    }
    let mut found = Vec::new();
    for by in keys {
        let is_varied =
            |each: &Value| each.items().windows(2).any(|pair| by.of(&pair[0]) != by.of(&pair[1]));
        if !own.seen.iter().any(is_varied) {
            continue;
        }
        // The rows of a grid are often written in order for no reason.
        let is_firm = own.is_argument() || own.role == Role::Field;
        if let By::Field(field) = by
            && own.seen.iter().any(|each| each.items().len() > 2 * TELLING_COUNT)
        {
            found.push((Rule::Consecutive { field }, true));
        }
        let is_of_texts =
            matches!(by, By::Field(rank) if domain.places[fields[rank]].texts().next().is_some());
        let may_descend = !(is_pair || is_of_texts);
        if kind != Some(&Kind::Dict) {
            found.push((Rule::Sorted { by, is_descending: false }, is_firm || is_pair));
            found
                .extend(may_descend.then_some((Rule::Sorted { by, is_descending: true }, is_firm)));
        }
        let item = if let By::Field(rank) = by { Some(fields[rank]) } else { own.item() };
        if !item.is_some_and(|item| domain.places[item].has_truths()) {
            found.push((Rule::Distinct(by), true));
        }
    }
    found
}

fn is_pair_of_like_values(value: &Value) -> bool {
    value.kind() == Some(&Kind::Tuple) && value.items().iter().all(|item| item.number().is_some())
}

/// On a text, a tree or a graph, and on the values that are spread over one.
fn of_the_whole(domain: &Domain, place: usize, layouts: &[Layout<'_>]) -> Vec<Candidate> {
    let own = &domain.places[place];
    let mut found = Vec::new();
    if matches!(domain.texts[place], Texts::Free(_)) {
        found.push((Rule::Characters, true));
        found.extend(own.texts().any(|text| text.contains('(')).then_some((Rule::Balanced, true)));
    }
    let has_several = layouts.iter().any(|layout| layout[place].len() > 1);
    let is_scalar = own.seen.iter().all(|value| value.kind().is_none());
    let is_a_sign =
        own.texts().any(|text| domain.hints.constants.contains(&Value::Text(text.into())));
    if has_several && is_scalar && own.role != Role::Key && !is_a_sign && !own.has_truths() {
        found.push((Rule::AllDifferent, true));
    }
    if tree_fields(&domain.places, place).is_some() {
        found.push((Rule::SearchTree, true));
    }

    if own.is_single && own.item().is_some() && own.seen.iter().any(has_edges) {
        found.extend(GraphRule::ALL.map(|rule| (Rule::Graph(rule), true)));
    }
    found
}

fn has_edges(value: &Value) -> bool {
    Graph::of(value).is_some_and(|graph| graph.has_edges())
}

fn relations(domain: &Domain, place: usize, other: usize) -> Vec<Candidate> {
    let (own, them) = (&domain.places[place], &domain.places[other]);
    if place == other || matches!(them.role, Role::Calls | Role::Call) {
        return Vec::new();
    }
    let is_a = |place: &Place, test: fn(&Form) -> bool| place.forms.iter().any(test);
    let is_text = |place: &Place| is_a(place, |form| matches!(form, Form::Text));
    let is_int = |place: &Place| is_a(place, |form| matches!(form, Form::Int));
    let is_sequence = |place: usize| {
        let own = &domain.places[place];
        let is_table = own.seen.iter().any(|value| value.kind() == Some(&Kind::Dict));
        let is_free_text = own.is_single && matches!(domain.texts[place], Texts::Free(_));
        (own.item().is_some() && !is_table) || is_free_text
    };
    let is_alone = own.is_single || own.is_argument();
    let mut found = Vec::new();
    if other < place && is_sequence(place) && is_sequence(other) && is_text(own) == is_text(them) {
        found.push((Rule::SameLength(other), true));
    }
    if is_int(own) && is_sequence(other) && own.numbers().all(|number| number >= 0.0) {
        let is_neighbour = own.role == Role::Item && domain.places[own.parent].parent == other;
        let is_grid = domain.places[own.parent].seen.iter().all(is_as_long_as(domain, own.parent));
        let are_bits = own.numbers().all(|number| number <= 1.0);
        if is_alone || (them.is_single && own.role == Role::Item && !are_bits) {
            found.push((Rule::IndexOf(other), is_alone || (is_neighbour && !is_grid)));
        }
        if own.is_single {
            found.extend([(Rule::LengthOf(other), true), (Rule::AtMostLengthOf(other), false)]);
        }
    }
    if is_alone && them.is_single && is_int(own) && is_int(them) {
        let rules = [true, false].map(|is_strict| Rule::AtMost { other, is_strict });
        found.extend(rules.map(|rule| (rule, false)));
    }
    let is_alike = (is_text(own) && is_text(them)) || (is_int(own) && is_int(them));
    let is_met = own.seen.iter().take(MOST_RELATED).any(|value| them.seen.contains(value));
    if is_alike && is_met && !them.is_single && own.role != Role::Key {
        let is_among_keys = them.role == Role::Key;
        if is_alone || is_among_keys {
            let holder = &domain.places[domain.places[them.parent].parent];
            let is_a_vertex = is_among_keys && holder.seen.iter().any(has_edges);
            found.push((Rule::Among(other), is_a_vertex || !is_alone));
        }
    }
    if own.is_single && them.is_single && is_text(own) && is_sequence(other) && is_text(them) {
        found.push((Rule::InText(other), false));
    }
    found
}

fn is_as_long_as(domain: &Domain, place: usize) -> impl Fn(&Value) -> bool {
    let length = domain.places[place].seen.first().and_then(Value::length);
    move |value| value.length() == length
}
