//! Marking: the one place where what the judges found becomes a share of the points.
//!
//! The first rung that applies gives the share, and each departure takes a part of it off.

use super::mistakes::Rung;
use super::scale::{self, Scale, Share};
use crate::french::percent;

/// Below this success, a function may owe its few right answers to luck.
const TELLING_SUCCESS: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Missing, unreadable, or left to the reference.
    Absent,
    Wrong,
    /// Its logic is right, whatever its form.
    Right,
}

/// What the judges found of one exercise of a copy.
#[derive(Clone, Debug)]
pub struct Facts {
    /// Judged by the checks of its games, and not by cases.
    pub is_program: bool,
    pub work: Work,
    /// The identifier and the rung of the mistake that was named.
    pub mistake: Option<(String, Rung)>,
    pub fails_only_with_repeats: bool,
    /// From 0 to 1: see `success`. For a program, the weight of the checks that hold.
    pub success: f64,
    pub has_excused_check: bool,
    pub parts: Option<Parts>,
    /// It does not use the method that the statement imposes.
    pub lacks_the_method: bool,
    pub departures: Vec<String>,
    pub functions: Vec<String>,
    /// The function of each edit that was made, or else of each suspect line.
    pub edited: Vec<String>,
    /// Whether those edits make it right.
    pub is_repaired: bool,
    /// What the work comes to after those edits, when it could not run well without them.
    pub once_edited: Option<Box<Facts>>,
}

/// Work that is made of equal parts: blanks to fill, or faulty functions for tests to catch.
#[derive(Clone, Debug)]
pub struct Parts {
    pub right: usize,
    pub total: usize,
    /// In French, as in "Trous bien complétés".
    pub name: String,
    /// Otherwise the work earns its rung if that is more.
    pub are_all_that_counts: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// In French: what the work is, in the terms of the scale.
    pub reason: String,
    /// The share before departures.
    pub base: f64,
    /// What each departure takes off, as a part of `base`.
    pub deductions: Vec<(String, f64)>,
    /// Whether `base` follows from the cases or the checks passed, for want of a rung.
    pub is_by_success: bool,
}

impl Mark {
    fn new(reason: impl Into<String>, base: f64) -> Self {
        Self { reason: reason.into(), base, deductions: Vec::new(), is_by_success: false }
    }

    pub fn share(&self) -> f64 {
        let deducted: f64 = self.deductions.iter().map(|(_, part)| part).sum();
        rounded(self.base * (1.0 - deducted).max(0.0), 6)
    }
}

/// Marks a copy's exercises together, since its program may need the same edits as a function.
/// Held work is left out.
pub fn mark_copy(copy: &[Facts], scale: &Scale) -> Vec<Mark> {
    let mark = |facts: &Facts| {
        if facts.is_program {
            mark_program(facts, copy, scale)
        } else {
            mark_function(facts, scale)
        }
    };
    copy.iter().map(mark).collect()
}

fn mark_function(facts: &Facts, scale: &Scale) -> Mark {
    let own_share = facts.mistake.as_ref().and_then(|(id, _)| scale.changed(id));
    if let Some(share) = own_share {
        return Mark::new("Le barème du sujet fixe la part de cette erreur", share);
    }
    let mut mark = match &facts.once_edited {
        Some(readable) => first_rung(&behind_syntax_errors(facts, readable), scale),
        None => first_rung(facts, scale),
    };
    if let Some(parts) = facts.parts.as_ref().filter(|_| facts.work == Work::Wrong) {
        let base = scale.of(scale::RIGHT_LOGIC) * parts.right as f64 / parts.total.max(1) as f64;
        if parts.are_all_that_counts || base > mark.base {
            let reason = format!("{}, {} sur {}", parts.name, parts.right, parts.total);
            mark = Mark::new(reason, rounded(base, 3));
        }
    }
    if facts.lacks_the_method && mark.base > 0.0 {
        let left = scale.of(scale::MISSED_RULE);
        mark.reason += &format!(" ; sans la méthode demandée, il en reste {}", percent(left));
        mark.base = rounded(mark.base * left, 3);
    }
    if mark.base > 0.0 {
        mark.deductions =
            facts.departures.iter().map(|name| (name.clone(), scale.cost(name))).collect();
    }
    mark
}

fn first_rung(facts: &Facts, scale: &Scale) -> Mark {
    let on = |share: Share, reason: &str| Mark::new(reason, scale.of(share));
    let named = facts.mistake.as_ref().map(|&(_, rung)| rung);
    let rung = named.or(facts.fails_only_with_repeats.then_some(Rung::MissedRule));
    let success = if rung == Some(Rung::Baseless) { 0.0 } else { facts.success };
    let missed_rule = "L'essentiel est fait, mais il manque une règle";
    match rung {
        _ if facts.work == Work::Absent => on(scale::NOTHING, "Il n'y a pas de travail à noter"),
        Some(Rung::Nothing) => on(scale::NOTHING, "Ce travail ne rapporte pas de point"),
        _ if facts.work == Work::Right => on(scale::RIGHT_LOGIC, "La logique est juste"),
        Some(Rung::Misconception) => on(scale::MISCONCEPTION, "L'idée de départ est à revoir"),
        Some(Rung::OnlyARule) => on(scale::MISSED_RULE, missed_rule),
        // A draw of four red pegs every time misses the rule on repeats, but also the main job.
        Some(Rung::MissedRule) if success > 0.0 => on(scale::MISSED_RULE, missed_rule),
        Some(Rung::Slip) => on(scale::BY_EDITS[0], "C'est une étourderie"),
        Some(Rung::EditsOrARule) if !facts.is_repaired || facts.edited.len() > 2 => {
            on(scale::MISSED_RULE, missed_rule)
        }
        _ if facts.is_repaired => {
            let edits = facts.edited.len();
            let suffice = if edits > 1 { "suffiraient" } else { "suffirait" };
            let reason = format!("{} {suffice} à rendre ce travail juste", small_edits(edits));
            on(by_edits(edits), &reason)
        }
        _ if success == 0.0 => {
            on(scale::NOTHING, "Répondre toujours la même chose réussirait autant de cas")
        }
        _ => by_cases(success, scale),
    }
}

fn by_cases(success: f64, scale: &Scale) -> Mark {
    // Work that plainly does part of the job earns half the rung, and the rest by its cases.
    let part = success.max(TELLING_SUCCESS).midpoint(1.0) * (success / TELLING_SUCCESS).min(1.0);
    let (most, earned) = (scale.of(scale::OTHERWISE_WRONG), rounded(part, 2));
    let reason = "Une partie des cas est réussie, mais quelques retouches ne suffiraient pas";
    Mark { is_by_success: true, ..Mark::new(reason, rounded(earned * most, 3)) }
}

/// The facts to mark for work with syntax errors: those of its readable version, with a repair
/// that also counts the edits of syntax.
fn behind_syntax_errors(facts: &Facts, readable: &Facts) -> Facts {
    let is_right = readable.work == Work::Right;
    let is_slip = matches!(readable.mistake, Some((_, Rung::Slip)));
    Facts {
        mistake: readable.mistake.clone().filter(|_| !is_right && !is_slip),
        // Right work with more than three slips earns the most that cases can.
        success: if is_right { 1.0 } else { readable.success },
        fails_only_with_repeats: readable.fails_only_with_repeats,
        lacks_the_method: readable.lacks_the_method,
        ..facts.clone()
    }
}

/// The weight of the checks that hold or, if that is more, what it earns once edited.
fn mark_program(facts: &Facts, copy: &[Facts], scale: &Scale) -> Mark {
    let mut reason = String::from("Chaque contrôle réussi rapporte sa part des points");
    if facts.has_excused_check {
        reason += ", comme ceux dont l'échec est déjà compté dans un autre exercice";
    }
    let as_it_is = Mark { is_by_success: true, ..Mark::new(reason, facts.success) };
    let Some(edited) = &facts.once_edited else { return as_it_is };
    let is_charged = |function: &&String| {
        let mut wrong = copy.iter().filter(|other| other.work != Work::Right);
        wrong.any(|other| other.functions.contains(function))
    };
    let edits = facts.edited.iter().filter(|function| !is_charged(function)).count();
    let earned = rounded(edited.success, 2);
    let reason = format!("Une fois corrigé, ce programme vaudrait {}", percent(earned));
    let once_edited = if edits == 0 {
        Mark::new(format!("{reason}, et l'erreur compte déjà dans un autre exercice"), earned)
    } else {
        let (needed, left) = (small_edits(edits), scale.of(by_edits(edits)));
        let kept = format!("Il en garde {}, puisqu'il lui faut {needed}", percent(left));
        Mark::new(format!("{reason}. {kept}"), rounded(earned * left, 3))
    };
    if once_edited.share() > as_it_is.share() { once_edited } else { as_it_is }
}

fn by_edits(edits: usize) -> Share {
    scale::BY_EDITS[edits.clamp(1, scale::BY_EDITS.len()) - 1]
}

fn small_edits(edits: usize) -> String {
    let plural = if edits > 1 { "s" } else { "" };
    format!("{edits} petite{plural} modification{plural}")
}

/// Rounds as the figure is shown, so that a report's sum adds up.
fn rounded(value: f64, decimals: usize) -> f64 {
    format!("{value:.decimals$}").parse().unwrap_or(value)
}
