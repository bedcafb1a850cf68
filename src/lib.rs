//! The rules of Mastermind and Objectif Somme, and the judging of students' versions of them.
//!
//! Only `bindings` knows Python. Errors display themselves in French, ready for the user.

pub mod confinement;
pub mod french;
pub mod grading;
pub mod mastermind;
pub mod objectif_somme;
pub mod random;
pub mod screen;
pub mod similarity;
pub mod source;

#[cfg(feature = "python")]
mod bindings;
