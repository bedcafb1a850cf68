//! Small pieces of French grammar for messages.

/// A number and its noun: "1 pion", "4 pions". In French, zero is singular.
pub fn count(number: usize, noun: &str) -> String {
    let plural = if number > 1 { "s" } else { "" };
    format!("{number} {noun}{plural}")
}

/// A share from 0 to 1 as a percentage, to one decimal at most: "75 %", "8,8 %".
pub fn percent(share: f64) -> String {
    let digits = format!("{:.1}", 100.0 * share);
    format!("{} %", digits.trim_end_matches(".0").replace('.', ","))
}

/// Joins as in "rouge, vert et bleu".
pub fn listed(items: &[&str]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} et {last}", first.join(", ")),
        _ => items.concat(),
    }
}
