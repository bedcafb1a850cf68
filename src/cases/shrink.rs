//! The small steps by which a case gets simpler: fewer items, a subtree, a number nearer to zero.

use super::Domain;
use super::places::{Form, ROOT, Role};
use super::texts::Texts;
use super::value::Value;

const MOST_STEPS: usize = 60;

/// Shortest to write first, so that a reader can predict the choice.
pub fn steps(domain: &Domain, case: &Value) -> Vec<Value> {
    let mut found = simpler(domain, ROOT, case);
    found.iter_mut().for_each(Value::drop_repeated_keys);
    found.sort_by_cached_key(|each| (each.weight(), each.clone()));
    found.dedup();
    found.truncate(MOST_STEPS);
    found
}

fn simpler(domain: &Domain, place: usize, value: &Value) -> Vec<Value> {
    let own = &domain.places[place];
    let mut found: Vec<Value> = match (domain.places.form_of(place, value), value) {
        // A field keeps the range of its examples.
        (_, &Value::Int(number)) if own.role != Role::Field => {
            let smaller = [0, 1, number / 2, number - number.signum()].into_iter();
            smaller.filter(|n| n.unsigned_abs() < number.unsigned_abs()).map(Value::Int).collect()
        }
        (_, Value::Text(text)) if matches!(domain.texts[place], Texts::Free(_)) => {
            let shorter = without_some(&text.chars().collect::<Vec<_>>());
            shorter.map(|rest| Value::Text(rest.into_iter().collect())).collect()
        }
        (Some(Form::Items { .. }), Value::Group(kind, items)) => {
            without_some(items).map(|rest| Value::Group(kind.clone(), rest)).collect()
        }
        (Some(Form::Again(_)), _) => {
            own.seen.iter().filter(|v| v.is_nothing()).take(1).cloned().collect()
        }
        _ => Vec::new(),
    };
    let mut whole = value.clone();
    let parts: Vec<(usize, Value)> = (domain.places.parts_mut(place, &mut whole).into_iter())
        .map(|(inner, part)| (inner, part.clone()))
        .collect();
    for (rank, (inner, part)) in parts.iter().enumerate().take(MOST_STEPS) {
        if matches!(domain.places.form_of(*inner, part), Some(Form::Again(above)) if *above == place)
        {
            found.push(part.clone());
        }
        for smaller in simpler(domain, *inner, part).into_iter().take(MOST_STEPS) {
            let mut changed = value.clone();
            *domain.places.parts_mut(place, &mut changed).swap_remove(rank).1 = smaller;
            found.push(changed);
        }
    }
    found
}

/// Each half, then the items without one of them.
fn without_some<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> + use<T> {
    let (first, second) = items.split_at(items.len() / 2);
    let halves =
        [first.to_vec(), second.to_vec()].into_iter().filter(|half| half.len() < items.len());
    let but_one = (0..items.len().min(MOST_STEPS)).map(|n| [&items[..n], &items[n + 1..]].concat());
    halves.chain(but_one).collect::<Vec<_>>().into_iter()
}
