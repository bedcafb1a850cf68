//! Mistakes that a judge sees for itself, such as a result that is printed. They need no model.

use super::{Mistake, Rung};

/// Declares each mistake as `NAME = identifier, rung, title, hint;`, and lists them in `ALL`.
macro_rules! observed {
    ($($name:ident = $id:literal, $rung:ident, $title:literal, $hint:literal;)*) => {
        pub const ALL: &[(&str, Mistake)] = &[$(
            (stringify!($name), Mistake { id: $id, rung: Rung::$rung, title: $title, hint: $hint })
        ),*];
    };
}

mod draws;
mod keyboard;
mod results;
mod statement;

/// Each mistake, after the name under which Python knows it.
pub fn all() -> impl Iterator<Item = &'static (&'static str, Mistake)> {
    [results::ALL, statement::ALL, draws::ALL, keyboard::ALL].into_iter().flatten()
}
