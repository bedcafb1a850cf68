//! The state of a round and of a match.
