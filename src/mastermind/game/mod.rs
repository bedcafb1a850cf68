//! The state of a round and of a match.

mod contest;
mod round;

pub use contest::{Match, MatchError, Outcome, Player, Roles};
pub use round::{Round, RoundOver, Row, Status};
