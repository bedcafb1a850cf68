//! Limits what a worker may do to the machine.
//!
//! On Unix a worker confines itself, for good, before it reads a copy. On Windows the grader
//! puts it in a job.

#[cfg(target_os = "linux")]
mod files;
#[cfg(windows)]
mod job;
#[cfg(all(unix, not(target_family = "wasm")))]
mod resources;
#[cfg(all(
    target_os = "linux",
    target_endian = "little",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
mod syscalls;

#[cfg(windows)]
pub use job::Job;

use std::path::PathBuf;

/// What a worker is granted.
pub struct Policy {
    /// Files and folders that it may read.
    pub readable: Vec<PathBuf>,
    /// Otherwise only its time, memory and files' sizes are limited.
    pub is_restricted: bool,
    /// The one folder that it may write to.
    pub scratch: PathBuf,
    pub address_space_bytes: u64,
    pub file_bytes: u64,
    pub cpu_seconds: u64,
}

/// A mechanism of the system, and whether it took hold.
type Outcome = (&'static str, bool);

/// Confines the calling process, which must have a single thread, as far as the system allows.
/// Returns the names of the mechanisms now in force.
#[cfg_attr(any(windows, target_family = "wasm"), allow(unused_variables))]
pub fn confine(policy: &Policy) -> Vec<&'static str> {
    let outcomes: &[Outcome] = &[
        #[cfg(all(unix, not(target_family = "wasm")))]
        ("rlimits", resources::limit(policy).is_ok()),
        #[cfg(all(unix, not(target_family = "wasm")))]
        ("address_space", resources::limit_memory(policy).is_ok()),
        #[cfg(target_os = "linux")]
        ("landlock", policy.is_restricted && files::restrict(policy).unwrap_or(false)),
        // Last, since it forbids the calls that the others make.
        #[cfg(all(
            target_os = "linux",
            target_endian = "little",
            any(target_arch = "x86_64", target_arch = "aarch64")
        ))]
        ("seccomp", policy.is_restricted && syscalls::filter().is_ok()),
    ];
    let in_force = outcomes.iter().filter(|(_, held)| *held);
    in_force.map(|(name, _)| *name).collect()
}
