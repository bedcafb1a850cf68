//! Checks that a copy shows the values that the reference computes.

use std::collections::{BTreeMap, BTreeSet};

use super::screens::{Placed, Screen, Shown, Slot, number, pieces};
use super::{Doubt, Moment, grouped};

/// A slot that always has so few values holds separate results, and no list.
const MOST_SEPARATE: usize = 4;
/// Cues are sought on so many screens of one wording.
const SCREENS_STUDIED: usize = 6;

/// What one slot holds, at each moment that has it.
type Series<'a> = Vec<(&'a Moment<'a>, Vec<&'a Placed>)>;

/// Also gives the moments, as run and rank, at which some value is due.
pub fn compare<'a>(
    moments: &'a [Moment<'a>],
    written: &BTreeSet<&str>,
) -> (Vec<Doubt>, BTreeSet<(usize, usize)>) {
    let slots = by_slot(moments, |moment| &moment.expected);
    let is_steady = grouped(moments.iter(), |moment| moment.rank).iter().all(|same| {
        same.iter()
            .all(|each| each.source.expected[each.rank] == same[0].source.expected[each.rank])
    });
    let is_written = |series: &Series<'_>| {
        let mut numbers = written.iter().filter_map(|piece| number(piece));
        series[0].1.len() == 1 && numbers.any(|each| each.is_like(&series[0].1[0].value))
    };
    let is_result = |series: &&Series<'_>| {
        if is_steady { !is_written(series) } else { !(is_constant(series) || is_a_counter(series)) }
    };
    let (echoes, mut due): (Vec<_>, Vec<_>) =
        slots.values().filter(is_result).partition(|series| is_an_echo(series));
    let makes_choices = grouped(moments.iter(), |m| (m.rank, &m.expected.wording)).len()
        > grouped(moments.iter(), |m| m.rank).len();
    if due.is_empty() && !makes_choices {
        due = echoes;
    }
    let own = by_slot(moments, |moment| &moment.obtained);
    let is_idle = |series: &Series<'_>| is_an_echo(series) || is_constant(series);
    let idle = own.iter().filter(|(_, series)| series.len() > 1 && is_idle(series));
    let idle: BTreeSet<&Slot> = idle.map(|(slot, _)| *slot).collect();
    let mut doubts: Vec<Doubt> = due.iter().flat_map(|series| check(series, &idle)).collect();
    for series in slots.values().filter(|series| is_constant(series) && !is_steady) {
        doubts.extend(check_constant(series, moments, &idle));
    }
    for moment in moments {
        let here =
            due.iter().filter_map(|series| series.iter().find(|(m, _)| std::ptr::eq(*m, moment)));
        let singles: Vec<&Placed> =
            here.filter(|(_, all)| all.len() == 1).map(|(_, all)| all[0]).collect();
        doubts.extend(has_swapped_labels(&singles, &moment.obtained).then(|| moment.doubt(true)));
    }
    let when =
        due.iter().flat_map(|series| series.iter()).map(|(moment, _)| (moment.run, moment.rank));
    (doubts, when.collect())
}

fn by_slot<'a>(
    moments: &'a [Moment<'a>],
    screen: fn(&'a Moment<'a>) -> &'a Screen,
) -> BTreeMap<&'a Slot, Series<'a>> {
    let mut slots: BTreeMap<&Slot, Series<'_>> = BTreeMap::new();
    for moment in moments {
        for same in grouped(screen(moment).values.iter(), |placed| &placed.slot) {
            slots.entry(&same[0].slot).or_default().push((moment, same));
        }
    }
    slots
}

fn are_alike(one: &[&Placed], other: &[&Placed]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(a, b)| a.value.is_like(&b.value))
}

fn is_constant(series: &Series<'_>) -> bool {
    series.iter().all(|(_, values)| are_alike(values, &series[0].1))
}

/// As the number of the next try is: it follows from the turn, and comes before a question.
fn is_a_counter(series: &Series<'_>) -> bool {
    let goes_on = |moment: &Moment<'_>| moment.rank + 1 < moment.source.expected.len();
    let by_turn = grouped(series.iter().cloned(), |(moment, _)| moment.rank);
    by_turn.iter().all(is_constant)
        && 2 * series.iter().filter(|(m, _)| goes_on(m)).count() > series.len()
}

/// Whether it always repeats one same entry: the first, the second…, or the latest.
fn is_an_echo(series: &Series<'_>) -> bool {
    let repeats = |entry: Option<&String>, values: &[&Placed]| {
        let typed = entry.map_or(Vec::new(), |entry| pieces(entry));
        let value = |piece: &str| number(piece).unwrap_or_else(|| Shown::Word(piece.into()));
        let is_typed =
            |shown: &&Placed| typed.iter().any(|piece| value(piece).is_like(&shown.value));
        values.iter().all(is_typed) && (typed.len() == 1 || typed.len() == values.len())
    };
    let is_at = |rank| series.iter().all(|(moment, all)| repeats(moment.typed().get(rank), all));
    (0..series[0].0.rank).any(is_at) || series.iter().all(|(m, all)| repeats(m.typed().last(), all))
}

/// A way to find values on a copy's screen.
#[derive(Clone, Copy)]
enum Cue<'a> {
    Slot(&'a Slot),
    /// From the start, or from the end if negative.
    Rank(isize),
    /// The same, on each line.
    Column(isize),
    /// Every value but the copy's echoes and constants.
    Results,
}

impl Cue<'_> {
    fn read<'s>(self, screen: &'s Screen, sort: &Shown, idle: &BTreeSet<&Slot>) -> Vec<&'s Placed> {
        let all = screen.values.iter().filter(|each| each.value.is_of_one_sort(sort));
        let at = |values: Vec<&'s Placed>, rank: isize| {
            let rank =
                if rank < 0 { values.len().checked_add_signed(rank)? } else { rank as usize };
            values.get(rank).copied()
        };
        let results = all.clone().filter(|each| !idle.contains(&each.slot));
        match self {
            Self::Slot(slot) => all.filter(|each| each.slot == *slot).collect(),
            Self::Rank(rank) => at(all.collect(), rank).into_iter().collect(),
            Self::Column(rank) => {
                let lines = grouped(results, |each| each.line);
                lines.into_iter().filter_map(|line| at(line, rank)).collect()
            }
            Self::Results => results.filter(|each| is_drawn_like(&each.value, sort)).collect(),
        }
    }
}

/// A rule of dashes under a title is no part of a pyramid of stars.
fn is_drawn_like(value: &Shown, model: &Shown) -> bool {
    let (Shown::Drawing(line), Shown::Drawing(model)) = (value, model) else { return true };
    line.chars().any(|sign| sign != ' ' && model.contains(sign))
}

fn check<'a>(series: &Series<'a>, idle: &BTreeSet<&Slot>) -> Vec<Doubt> {
    let count = series[0].1.len();
    let is_drawing = matches!(series[0].1[0].value, Shown::Drawing(_));
    let is_separate = count <= MOST_SEPARATE && series.iter().all(|(_, all)| all.len() == count);
    if !is_separate || is_drawing {
        return judged(series, misread(series, false, idle));
    }
    let part =
        |rank: usize| series.iter().map(|(moment, all)| (*moment, vec![all[rank]])).collect();
    let parts: Vec<Series<'_>> = (0..count).map(part).collect();
    let mut doubts: Vec<Doubt> =
        parts.iter().flat_map(|part| judged(part, misread(part, true, idle))).collect();
    if doubts.is_empty() {
        // Labels may make another order right, and only a person can tell.
        let others = series.iter().filter(|(moment, all)| !is_in_order(all, &moment.obtained));
        doubts.extend(others.map(|(moment, _)| moment.doubt(moment.obtained.words().is_empty())));
    }
    doubts
}

fn is_in_order(due: &[&Placed], screen: &Screen) -> bool {
    let mut shown = screen.values.iter();
    due.iter().all(|value| shown.any(|each| each.value.is_like(&value.value)))
}

/// The moments that the best cue gets wrong. Each wording of the copy has its own cue.
fn misread<'a>(series: &Series<'a>, is_single: bool, idle: &BTreeSet<&Slot>) -> Series<'a> {
    let mut failures = Vec::new();
    for alike in grouped(series.iter(), |(moment, _)| &moment.obtained.wording) {
        let studied = alike.iter().take(SCREENS_STUDIED).flat_map(|(m, _)| &m.obtained.values);
        let slots: BTreeSet<&Slot> = studied.map(|placed| &placed.slot).collect();
        let ranks = -12..12;
        let by_rank = ranks.map(if is_single { Cue::Rank } else { Cue::Column });
        let cues =
            [Cue::Results].into_iter().chain(slots.into_iter().map(Cue::Slot)).chain(by_rank);
        let wrong_by = |cue: Cue<'_>| -> Series<'a> {
            let is_wrong = |(moment, due): &&&(&Moment<'_>, Vec<&Placed>)| {
                !are_alike(&cue.read(&moment.obtained, &due[0].value, idle), due)
            };
            alike.iter().filter(is_wrong).map(|each| (*each).clone()).collect()
        };
        failures.extend(cues.map(wrong_by).min_by_key(Vec::len).unwrap_or_default());
    }
    failures
}

/// Failures prove nothing if the values come at another moment, or are written in another way.
fn judged(series: &Series<'_>, failures: Series<'_>) -> Vec<Doubt> {
    // Each failure must have its values there, and one at least must lack them here.
    let are_in = |text: &dyn Fn(&Moment<'_>) -> String| {
        let has_them = |(moment, due): &(&Moment<'_>, Vec<&Placed>)| {
            is_in_order(due, &Screen::read(&text(moment), &|_| true))
        };
        failures.iter().all(has_them)
            && failures.iter().any(|(m, due)| !is_in_order(due, &m.obtained))
    };
    let are_later = are_in(&|moment| moment.source.obtained[moment.rank + 1..].join("\n"));
    let have_commas = are_in(&|moment| moment.source.obtained[moment.rank].replace(',', "."));
    let has_numbers = |(moment, _): &(&Moment<'_>, _)| !moment.obtained.values.is_empty();
    let is_spelt = matches!(series[0].1[0].value, Shown::Number(..))
        && !series.iter().any(has_numbers)
        && grouped(series.iter(), |(moment, _)| &moment.obtained.wording).len()
            > grouped(series.iter(), |(moment, _)| &moment.expected.wording).len();
    let is_unread = is_spelt || are_later || have_commas;
    failures.iter().map(|(moment, _)| moment.doubt(!is_unread)).collect()
}

/// A number in one of several messages may be a result, as a price is, or only wording. It counts
/// if the copy shows another in its place.
fn check_constant(
    series: &Series<'_>,
    moments: &[Moment<'_>],
    idle: &BTreeSet<&Slot>,
) -> Vec<Doubt> {
    let (first, due) = (series[0].0, series[0].1[0]);
    let is_here = |(moment, _): &&(&Moment<'_>, _)| moment.rank == first.rank;
    let others = || moments.iter().filter(|moment| moment.rank == first.rank);
    if series.iter().filter(is_here).count() == others().count() {
        return Vec::new();
    }
    let is_foreign = |moment: &Moment<'_>, placed: &Placed| {
        let is_everywhere = others().all(|other| other.obtained.has(&placed.value));
        let is_echo = idle.contains(&placed.slot)
            && moment.typed().iter().any(|entry| {
                number(entry.trim()).is_some_and(|typed| typed.is_like(&placed.value))
            });
        placed.value.is_of_one_sort(&due.value)
            && !(moment.expected.has(&placed.value) || is_everywhere || is_echo)
    };
    let lacking = series.iter().map(|(moment, _)| *moment).filter(|m| !m.obtained.has(&due.value));
    let doubt = |moment: &Moment<'_>| {
        let foreign = moment.obtained.values.iter().find(|placed| is_foreign(moment, placed))?;
        let is_alone = moment.obtained.values.len() == 1 && moment.expected.values.len() == 1;
        let is_same_line = foreign.slot == due.slot || foreign.label == due.label;
        let shows_the_others = others().any(|other| {
            other.expected.values.first().is_some_and(|value| other.obtained.has(&value.value))
        });
        Some(moment.doubt(is_same_line || (is_alone && shows_the_others)))
    };
    lacking.filter_map(doubt).collect()
}

/// Whether two values each follow the words that the reference gives to the other.
fn has_swapped_labels(due: &[&Placed], screen: &Screen) -> bool {
    let is_under = |value: &Placed, other: &Placed| {
        let mut same =
            screen.values.iter().filter(|each| each.value.is_like(&value.value)).peekable();
        let has_words_of = |shown: &Placed, one: &Placed, two: &Placed| {
            one.label
                .difference(&two.label)
                .any(|word| word.len() > 2 && shown.label.contains(word))
        };
        same.peek().is_some()
            && same.all(|each| {
                (each.label == other.label && each.label != value.label)
                    || (has_words_of(each, other, value) && !has_words_of(each, value, other))
            })
    };
    due.iter().any(|one| due.iter().any(|two| is_under(one, two) && is_under(two, one)))
}
