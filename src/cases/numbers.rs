//! Draws numbers where mistakes show: beside constants, beside each other, and far from both.

use super::draw::Drawing;
use super::places::{Place, Role};
use super::rules::Rule;
use super::value::Value;

/// An argument may count turns or calls, so it stays small unless an example is larger. 121 is the
/// first square that a lazy test of primes takes for one.
const LARGEST_ARGUMENT: f64 = 130.0;
const REDRAWS: usize = 8;
/// Python's calendar ends with the year 9999.
const LAST_DAY: i64 = 3_652_059;

/// It holds for a whole case, since some mistakes need every number to be negative, or large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Usual,
    Tiny,
    Negative,
    Large,
    /// For a large case. In a crowded one, values repeat.
    Growing {
        is_crowded: bool,
    },
}

impl Mood {
    pub const OF_SMALL_CASES: [Self; 4] = [Self::Tiny, Self::Tiny, Self::Usual, Self::Negative];
    pub const OF_OTHERS: [Self; 7] = [
        Self::Usual,
        Self::Usual,
        Self::Usual,
        Self::Usual,
        Self::Tiny,
        Self::Negative,
        Self::Large,
    ];
}

pub fn draw(drawing: &mut Drawing<'_>, place: usize) -> f64 {
    let (mut least, mut most, mut may_be_zero) = (f64::NEG_INFINITY, f64::INFINITY, true);
    for rule in drawing.rules(place) {
        match rule {
            Rule::NotNegative => least = least.max(0.0),
            Rule::NotZero => may_be_zero = false,
            Rule::Between { least: low, most: high } => (least, most) = (least.max(low), high),
            _ => {}
        }
    }
    for tried in 0..REDRAWS {
        let mood = if tried < 2 { drawing.mood } else { Mood::Usual };
        let number = candidate(drawing, place, mood, most);
        if (least..=most).contains(&number) && (may_be_zero || number != 0.0) {
            return number;
        }
    }
    let seen: Vec<f64> = drawing.domain.places[place].numbers().collect();
    *drawing.pick(&seen)
}

/// Fractions are quarters, which every order of adding gives exactly, or else like the examples'.
pub fn draw_float(drawing: &mut Drawing<'_>, place: usize) -> f64 {
    let number = draw(drawing, place);
    let own = &drawing.domain.places[place];
    let largest = own.numbers().map(f64::abs).fold(0.0, f64::max);
    if largest > 0.0 && largest < 0.01 {
        return *drawing.pick(&own.numbers().collect::<Vec<_>>()) * drawing.between(1, 9) as f64;
    }
    if number.fract() != 0.0 || drawing.random.chance(1, 3) {
        return number;
    }
    let parts = if own.numbers().all(|seen| (seen * 4.0).fract() == 0.0) { 4 } else { 100 };
    let fraction = drawing.between(1, parts - 1) as f64 * if number > 0.0 { -1.0 } else { 1.0 };
    (number * parts as f64 + fraction) / parts as f64
}

/// A day beside one of this case's, or beside any in the examples.
pub fn draw_day(drawing: &mut Drawing<'_>) -> i64 {
    let day = |value: &Value| if let Value::Date(day) = value { Some(*day) } else { None };
    let mut days: Vec<i64> = drawing.drawn.iter().filter_map(|(_, value)| day(value)).collect();
    if days.is_empty() || drawing.random.chance(1, 2) {
        days =
            drawing.domain.places.0.iter().flat_map(|place| &place.seen).filter_map(day).collect();
    }
    (*drawing.pick(&days) + *drawing.pick(&[0, 0, 1, -1, 7, -31, 366])).clamp(1, LAST_DAY)
}

fn candidate(drawing: &mut Drawing<'_>, place: usize, mood: Mood, most: f64) -> f64 {
    let own = &drawing.domain.places[place];
    let seen: Vec<f64> = own.numbers().filter(|number| number.is_finite()).collect();
    let (low, high) = range(own);
    let is_field = own.role == Role::Field && !drawing.domain.places[own.parent].is_subtree();
    let is_label = drawing.domain.places[own.parent]
        .fields()
        .iter()
        .any(|&field| drawing.domain.places[field].is_subtree());
    let is_bound = is_field && !is_label;
    let mut uniform =
        |least: f64, most: f64| drawing.between(least as i64, most.ceil() as i64) as f64;
    match mood {
        Mood::Growing { is_crowded } => return grown(drawing, own, is_crowded),
        Mood::Tiny if !is_bound => return uniform(-1.0, 3.0),
        Mood::Negative if !is_bound => return uniform(low.min(-12.0), -1.0),
        Mood::Large if most.is_finite() => return uniform(most - 2.0, most),
        Mood::Large if own.is_argument() => return uniform(10.0, high.max(LARGEST_ARGUMENT)),
        Mood::Large if !is_bound => {
            let sign = if low < 0.0 && drawing.size.is_multiple_of(2) { -1.0 } else { 1.0 };
            return sign
                * drawing.between(1_001, 1_012) as f64
                * 10f64.powi(drawing.size as i32 % 3);
        }
        _ => {}
    }
    let nudge = *drawing.pick(&[0.0, 0.0, 0.0, 1.0, -1.0]);
    let chosen = match drawing.random.below(10) {
        0..=2 => already_drawn(drawing, place, is_bound).map(|number| number + nudge),
        3 if !seen.is_empty() => Some(*drawing.pick(&seen) + if is_bound { 0.0 } else { nudge }),
        4 | 5 => near_a_constant(drawing, own, is_bound),
        6 if !is_bound => Some(drawing.between(-3, 12) as f64),
        _ => None,
    };
    let margin = if is_bound && high > low { 0.0 } else { 3.0 };
    let (least, most) = ((low - margin) as i64, (high + margin).ceil() as i64);
    chosen.unwrap_or_else(|| drawing.between(least, most) as f64)
}

fn range(place: &Place) -> (f64, f64) {
    let finite = || place.numbers().filter(|number| number.is_finite());
    (finite().reduce(f64::min).unwrap_or(0.0), finite().reduce(f64::max).unwrap_or(0.0))
}

/// One of this case's numbers. A field takes only those of its own place.
fn already_drawn(drawing: &mut Drawing<'_>, place: usize, is_bound: bool) -> Option<f64> {
    let places = &drawing.domain.places;
    let (low, high) = range(&places[place]);
    let reach = high.abs().max(low.abs()).max(LARGEST_ARGUMENT);
    let fitting = drawing.drawn.iter().filter_map(|(other, value)| {
        let number = value.number()?;
        let is_near = !places[place].is_argument() || number.abs() <= reach;
        (*other == place || (!is_bound && is_near)).then_some(number)
    });
    let numbers: Vec<f64> = fitting.collect();
    (!numbers.is_empty()).then(|| *drawing.pick(&numbers))
}

/// A constant, the number beside it, one of its multiples, or its quotient by another.
fn near_a_constant(drawing: &mut Drawing<'_>, own: &Place, is_bound: bool) -> Option<f64> {
    let all = drawing.domain.hints.constants.iter().filter_map(Value::number);
    let constants: Vec<f64> = all.filter(|number| number.abs() < 1e9).collect();
    if constants.is_empty() {
        return None;
    }
    let (low, high) = range(own);
    let (constant, other) = (*drawing.pick(&constants), *drawing.pick(&constants));
    let number = match drawing.random.below(6) {
        0 | 1 if constant >= 2.0 => {
            let near = drawing.between(low as i64, high as i64) as f64 / constant;
            constant * (near.round() + drawing.between(-1, 2) as f64)
        }
        2 if other >= 2.0 && constant % other == 0.0 => constant / other,
        _ => constant + *drawing.pick(&[0.0, 0.0, 1.0, -1.0]),
    };
    let spread = (high - low).max(high.abs() / 2.0).max(2.0);
    (!is_bound || (low - spread..=high + spread).contains(&number)).then_some(number)
}

/// The number grows too, unless it is sought in a list that does.
fn grown(drawing: &mut Drawing<'_>, own: &Place, is_crowded: bool) -> f64 {
    let size = drawing.size as i64;
    let has_lists = drawing.domain.places.0.iter().any(|place| !place.is_single);
    let number = match (has_lists, is_crowded) {
        (false, _) => drawing.between(size, size + size / 4),
        (true, true) => drawing.between(1, size / 4),
        (true, false) if own.is_argument() && drawing.random.chance(1, 2) => {
            *drawing.pick(&[1, 16 * size + 1])
        }
        // With a repeat, a search for one would stop early.
        (true, false) => {
            let first = drawing.between(2, 16 * size);
            let is_new =
                |number: &i64| drawing.drawn.iter().all(|(_, v)| *v != Value::Int(*number));
            (first..).find(is_new).unwrap_or(first)
        }
    };
    number as f64
}

/// A constant of the reference, or a number beside one, that no example has at this place.
pub fn unseen_constant(drawing: &mut Drawing<'_>, place: usize, like: &Value) -> Option<Value> {
    let own = &drawing.domain.places[place];
    let constants = drawing.domain.hints.constants.iter().filter_map(Value::number);
    // 0, 1 and 2 are in every program, and say nothing of its arguments.
    let near = constants.filter(|n| n.abs() > 2.0).flat_map(|n| [n - 1.0, n, n + 1.0]);
    let unseen: Vec<f64> =
        near.filter(|&number| own.numbers().all(|seen| seen != number)).collect();
    let number = (!unseen.is_empty()).then(|| *drawing.pick(&unseen))?;
    Some(if matches!(like, Value::Int(_)) {
        Value::Int(number as i64)
    } else {
        Value::Float(number)
    })
}
