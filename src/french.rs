//! Small pieces of French grammar for messages.

/// A number and its noun: "1 pion", "4 pions". In French, zero is singular.
pub fn count(number: usize, noun: &str) -> String {
    let plural = if number > 1 { "s" } else { "" };
    format!("{number} {noun}{plural}")
}
