//! Changes a drawn case as little as it takes to meet the assumptions, or to break the one asked.

use std::collections::BTreeSet;

use super::draw::Drawing;
use super::graphs::{self, in_order, tree_fields};
use super::places::field_mut;
use super::rules::{BRACKETS, By, Rule, is_no_value};
use super::value::Value;

/// Meeting one assumption may break another.
const ROUNDS: usize = 3;
const REDRAWS: usize = 12;

pub fn mend(drawing: &mut Drawing<'_>, case: &mut Value) {
    let domain = drawing.domain;
    case.drop_repeated_keys();
    for _ in 0..ROUNDS {
        let mut has_changed = false;
        let mut next = 0;
        loop {
            let layout = domain.places.layout(case);
            let mut others = domain.assumptions.iter().enumerate().skip(next);
            let Some((rank, assumption)) = others.find(|(rank, each)| {
                each.holds(domain, &layout) == (drawing.broken == Some(*rank))
            }) else {
                break;
            };
            let is_wanted = drawing.broken != Some(rank);
            next = rank + 1;

            let change = if is_wanted { meet } else { spoil };
            change(drawing, case, assumption.place, assumption.rule);
            case.drop_repeated_keys();
            has_changed = true;
        }
        if !has_changed {
            break;
        }
    }
}

fn meet(drawing: &mut Drawing<'_>, case: &mut Value, place: usize, rule: Rule) {
    let places = &drawing.domain.places;
    let others: Vec<Value> = match rule {
        Rule::IndexOf(other)
        | Rule::LengthOf(other)
        | Rule::AtMostLengthOf(other)
        | Rule::AtMost { other, .. }
        | Rule::Among(other)
        | Rule::InText(other) => places.layout(case)[other].iter().copied().cloned().collect(),
        _ => Vec::new(),
    };
    let shortest = others.iter().filter_map(Value::length).min().unwrap_or(0) as i64;
    let mut known = BTreeSet::new();
    places.edit(case, place, &mut |value| match (rule, &mut *value) {
        (Rule::Sorted { by, is_descending }, Value::Group(_, items)) => {
            sort(items, by, is_descending);
        }
        (Rule::Distinct(by), Value::Group(_, items)) => make_distinct(drawing, place, items, by),
        (Rule::Consecutive { field }, Value::Group(_, items)) => number_in_a_row(items, field),
        (Rule::AllDifferent, _) => {
            for _ in 0..REDRAWS {
                if is_no_value(value) || known.insert(value.clone()) {
                    break;
                }
                *value = drawing.another(place);
            }
        }
        (Rule::Balanced, Value::Text(text)) => *text = balanced(text),
        (Rule::SearchTree, _) => {
            let mut labels = in_order(places, place, value);
            labels.sort();
            relabel(value, tree_fields(places, place), &mut labels.into_iter());
        }
        (Rule::Graph(rule), _) => graphs::mend(value, rule),
        (Rule::IndexOf(_), Value::Int(index)) if *index >= shortest => {
            *index = drawing.between(0, shortest - 1);
        }
        (Rule::LengthOf(_), Value::Int(count)) => *count = shortest,
        (Rule::AtMostLengthOf(_), Value::Int(count)) => *count = drawing.between(0, shortest),
        (Rule::AtMost { is_strict, .. }, Value::Int(number)) => {
            if let Some(&Value::Int(bound)) = others.first()
                && *number >= bound
            {
                let most = bound.saturating_sub(i64::from(is_strict));
                *number = drawing.between(most.saturating_sub(5).min(0), most);
            }
        }
        (Rule::Among(_), member) => {
            let is_settled = others.is_empty() || is_no_value(member) || others.contains(member);
            if !is_settled {
                *member = drawing.pick(&others).clone();
            }
        }
        (Rule::InText(_), Value::Text(part)) => {
            let whole: Vec<char> =
                others.iter().filter_map(Value::text).flat_map(str::chars).collect();
            let length = part.chars().count().min(whole.len());
            let start = drawing.random.below(whole.len() - length + 1);
            *part = whole[start..start + length].iter().collect();
        }
        _ => {}
    });
}

/// Breaks the rules that free draws seldom break.
fn spoil(drawing: &mut Drawing<'_>, case: &mut Value, place: usize, rule: Rule) {
    let domain = drawing.domain;
    let count = domain.places.layout(case)[place].len();
    // A sign may matter only when every number has it.
    let is_everywhere = rule == Rule::NotNegative && drawing.random.chance(1, 2);
    let (chosen, mut rank) = (drawing.random.below(count.max(1)), 0);
    domain.places.edit(case, place, &mut |value| {
        rank += 1;
        if rank != chosen + 1 && !is_everywhere {
            return;
        }
        match (rule, value) {
            (Rule::NotNegative, Value::Int(number)) => *number = -number.saturating_abs().max(1),
            (Rule::NotNegative, Value::Float(number)) => *number = -number.abs().max(1.0),
            (Rule::NotZero, Value::Int(number)) => *number = 0,
            (Rule::NotZero, Value::Float(number)) => *number = 0.0,
            (Rule::Between { least, most }, Value::Int(number)) => {
                *number = if most.is_finite() { most + 1.0 } else { least - 1.0 } as i64;
            }
            (Rule::AtLeastItems { count }, Value::Group(_, items)) => items.truncate(count - 1),
            (Rule::AtLeastItems { count }, Value::Text(text)) => {
                *text = text.chars().take(count - 1).collect();
            }
            (Rule::Characters, Value::Text(text)) => {
                *text = domain.texts[place].with_a_stranger(text, &mut drawing.random);
            }
            _ => {}
        }
    });
}

/// A field is sorted on its own, since several may have to be.
fn sort(items: &mut [Value], by: By, is_descending: bool) {
    let mut keys: Vec<Value> = items.iter().map(|item| by.of(item)).collect();
    keys.sort();
    items.sort_by_key(|item| if matches!(by, By::Field(_)) { Value::None } else { by.of(item) });
    if is_descending {
        keys.reverse();
    }
    match by {
        By::Field(rank) => {
            for (item, key) in items.iter_mut().zip(keys) {
                field_mut(item, rank).into_iter().for_each(|slot| *slot = key.clone());
            }
        }
        _ if is_descending => items.reverse(),
        _ => {}
    }
}

fn make_distinct(drawing: &mut Drawing<'_>, place: usize, items: &mut Vec<Value>, by: By) {
    let places = &drawing.domain.places;
    let Some(item_place) = places[place].item() else { return };
    let mut known = BTreeSet::new();
    items.retain_mut(|item| {
        for _ in 0..REDRAWS {
            if known.insert(by.of(item)) {
                return true;
            }
            match (by, places[item_place].fields()) {
                (By::Field(rank), fields) if rank < fields.len() => {
                    let another = drawing.another(fields[rank]);
                    field_mut(item, rank).into_iter().for_each(|slot| *slot = another.clone());
                }
                _ => *item = drawing.another(item_place),
            }
        }
        false
    });
}

fn number_in_a_row(items: &mut [Value], rank: usize) {
    let Some(Value::Int(first)) = items.first().map(|item| By::Field(rank).of(item)) else {
        return;
    };
    for (item, step) in items.iter_mut().zip(0..) {
        field_mut(item, rank).into_iter().for_each(|s| *s = Value::Int(first.saturating_add(step)));
    }
}

fn relabel(tree: &mut Value, fields: Option<[usize; 3]>, labels: &mut impl Iterator<Item = Value>) {
    let Some([left, label, right]) = fields else { return };
    if tree.items().len() <= right.max(label) {
        return;
    }
    field_mut(tree, left).into_iter().for_each(|child| relabel(child, fields, labels));
    if let (Some(slot), Some(next)) = (field_mut(tree, label), labels.next()) {
        *slot = next;
    }
    field_mut(tree, right).into_iter().for_each(|child| relabel(child, fields, labels));
}

/// Drops the closing brackets that close nothing, and closes what is left open.
fn balanced(text: &str) -> String {
    let (mut kept, mut awaited) = (String::new(), Vec::new());
    for character in text.chars() {
        if BRACKETS.iter().any(|&(_, closing)| closing == character) {
            kept.extend(awaited.pop());
        } else {
            awaited.extend(BRACKETS.iter().find(|pair| pair.0 == character).map(|pair| pair.1));
            kept.push(character);
        }
    }
    kept.extend(awaited.into_iter().rev());
    kept
}
