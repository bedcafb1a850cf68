//! Which system calls a worker may make, enforced by seccomp.
//!
//! The list says what is allowed, so sockets, new processes and threads, tracing, shared memory,
//! changes of mode or owner, and whatever a later kernel adds, are all refused.

use std::collections::BTreeMap;

use libc::{c_int, c_long};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Memory.
    libc::SYS_brk, libc::SYS_mmap, libc::SYS_munmap, libc::SYS_mremap, libc::SYS_mprotect,
    libc::SYS_madvise, libc::SYS_futex,
    // Descriptors that are already open.
    libc::SYS_read, libc::SYS_readv, libc::SYS_pread64, libc::SYS_write, libc::SYS_writev,
    libc::SYS_pwrite64, libc::SYS_lseek, libc::SYS_close, libc::SYS_dup, libc::SYS_dup3,
    libc::SYS_fstat, libc::SYS_ftruncate, libc::SYS_fsync, libc::SYS_getdents64,
    libc::SYS_ppoll, libc::SYS_pselect6,
    // Paths. Landlock judges those that change something.
    libc::SYS_newfstatat, libc::SYS_statx, libc::SYS_faccessat, libc::SYS_readlinkat,
    libc::SYS_getcwd, libc::SYS_chdir, libc::SYS_unlinkat, libc::SYS_renameat2,
    // Time and chance.
    libc::SYS_clock_gettime, libc::SYS_clock_getres, libc::SYS_gettimeofday, libc::SYS_times,
    libc::SYS_nanosleep, libc::SYS_clock_nanosleep, libc::SYS_getrandom,
    // The process itself.
    libc::SYS_getpid, libc::SYS_gettid, libc::SYS_getppid, libc::SYS_getuid, libc::SYS_geteuid,
    libc::SYS_getgid, libc::SYS_getegid, libc::SYS_getrusage, libc::SYS_uname, libc::SYS_sysinfo,
    libc::SYS_sched_getaffinity, libc::SYS_sched_yield, libc::SYS_rt_sigaction,
    libc::SYS_rt_sigprocmask, libc::SYS_rt_sigreturn, libc::SYS_sigaltstack,
    libc::SYS_restart_syscall, libc::SYS_exit, libc::SYS_exit_group,
];

/// Older twins of calls above.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_TWINS: &[c_long] = &[
    libc::SYS_stat, libc::SYS_lstat, libc::SYS_access, libc::SYS_readlink, libc::SYS_unlink,
    libc::SYS_rename, libc::SYS_renameat, libc::SYS_dup2, libc::SYS_poll, libc::SYS_select,
    libc::SYS_time, libc::SYS_rmdir,
];
/// `renameat`, which Arm's C library calls, and which the `libc` crate names only for some targets.
#[cfg(target_arch = "aarch64")]
const ALLOWED_TWINS: &[c_long] = &[38];

/// The alternatives under which a call is allowed. With none, it always is.
type Rules = Vec<SeccompRule>;

pub fn filter() -> Result<(), seccompiler::Error> {
    let always = ALLOWED.iter().chain(ALLOWED_TWINS);
    let mut rules: BTreeMap<_, _> = always.map(|&call| (call, Rules::new())).collect();
    rules.extend(allowed_with_some_arguments()?);
    // "No such call" is the one refusal on which the C library falls back to an older call.
    let refuse = SeccompAction::Errno(libc::ENOSYS as u32);
    let architecture = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, refuse, SeccompAction::Allow, architecture)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

fn allowed_with_some_arguments() -> Result<Vec<(c_long, Rules)>, BackendError> {
    let own_process = [std::process::id() as c_int];
    // Not F_SETOWN, leases or locks, which would reach other processes.
    let descriptor_flags = [
        libc::F_DUPFD,
        libc::F_DUPFD_CLOEXEC,
        libc::F_GETFD,
        libc::F_SETFD,
        libc::F_GETFL,
        libc::F_SETFL,
    ];
    let inheritance = [libc::FIOCLEX as c_int, libc::FIONCLEX as c_int];
    let sets_no_limit = SeccompCondition::new(2, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0)?;
    Ok(vec![
        // `abort` signals its own process.
        (libc::SYS_kill, one_of(0, &own_process)?),
        (libc::SYS_tkill, one_of(0, &own_process)?),
        (libc::SYS_tgkill, one_of(0, &own_process)?),
        (libc::SYS_fcntl, one_of(1, &descriptor_flags)?),
        (libc::SYS_ioctl, one_of(1, &inheritance)?),
        (libc::SYS_prlimit64, vec![SeccompRule::new(vec![sets_no_limit])?]),
        (libc::SYS_mkdirat, open_to_its_owner(2)?),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_mkdir, open_to_its_owner(1)?),
        (libc::SYS_openat, truncates_only_to_write(2)?),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, truncates_only_to_write(1)?),
    ])
}

fn one_of(argument: u8, values: &[c_int]) -> Result<Rules, BackendError> {
    let equal = |&value| masked(argument, -1, value);
    values.iter().map(equal).collect()
}

/// The grader must be able to measure and to remove a worker's folders.
fn open_to_its_owner(mode: u8) -> Result<Rules, BackendError> {
    Ok(vec![masked(mode, 0o700, 0o700)?])
}

/// Before Linux 6.2, Landlock lets a readable file be emptied by `O_RDONLY | O_TRUNC`.
fn truncates_only_to_write(flags: u8) -> Result<Rules, BackendError> {
    let access_mode = libc::O_WRONLY | libc::O_RDWR;
    Ok(vec![
        masked(flags, libc::O_TRUNC, 0)?,
        masked(flags, access_mode, libc::O_WRONLY)?,
        masked(flags, access_mode, libc::O_RDWR)?,
    ])
}

fn masked(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule, BackendError> {
    let bits = |word: c_int| u64::from(word as u32);
    let test = SeccompCmpOp::MaskedEq(bits(mask));
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, bits(value))?;
    SeccompRule::new(vec![condition])
}
