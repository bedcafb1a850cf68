//! Reads students' source without parsing it, so that it need not be valid Python.
//!
//! Everything here is linear in the text, and safe in the teacher's process, which Python's own
//! parser is not.

pub mod brackets;
pub mod names;
pub mod tokens;
