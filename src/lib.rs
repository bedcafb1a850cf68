//! The rules of Mastermind and Objectif Somme, and the judging of students' versions of them.
//!
//! Only `bindings` knows Python. Errors display themselves in French, ready for the user.

pub mod cases;
pub mod confinement;
pub mod console;
pub mod french;
pub mod grading;
pub mod mastermind;
pub mod objectif_somme;
pub mod random;
pub mod screen;
pub mod similarity;
pub mod source;
pub mod starter;

#[cfg(feature = "python")]
mod bindings;
