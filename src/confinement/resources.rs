//! Resource limits, on every Unix.

use std::io;

use rlimit::Resource;

use super::Policy;

/// Connections to a database that are never closed pile up, a hundred between two collections.
const OPEN_FILES: u64 = 256;
/// Too small for any core file. Linux also takes exactly 1 to mean "wake no crash reporter".
const CORE_BYTES: u64 = 1;

pub fn limit(policy: &Policy) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    die_with_parent();
    lower(Resource::CORE, CORE_BYTES)?;
    lower(Resource::CPU, policy.cpu_seconds)?;
    lower(Resource::FSIZE, policy.file_bytes)?;
    lower(Resource::NOFILE, OPEN_FILES)?;
    lower(Resource::NPROC, 0)
}

/// Apart from the rest because some versions of macOS refuse it.
pub fn limit_memory(policy: &Policy) -> io::Result<()> {
    lower(Resource::AS, policy.address_space_bytes)
}

/// Sets the hard limit too, so that the worker cannot raise it again.
fn lower(resource: Resource, wanted: u64) -> io::Result<()> {
    let (_, hard) = resource.get()?;
    let limit = wanted.min(hard);
    resource.set(limit, limit)
}

#[cfg(target_os = "linux")]
fn die_with_parent() {
    // SAFETY: this option takes one integer and touches no memory.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
}
