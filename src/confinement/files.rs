//! Which files a worker may open, enforced by Landlock (Linux 5.13 and later).

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    RulesetStatus, Scope, path_beneath_rules,
};

use super::Policy;

/// An older kernel enforces the part that it knows; the system call filter covers the rest.
const RIGHTS: ABI = ABI::V6;

/// Returns whether the kernel enforces the rules.
pub fn restrict(policy: &Policy) -> Result<bool, RulesetError> {
    let read = AccessFs::ReadFile | AccessFs::ReadDir;
    let write = AccessFs::WriteFile | AccessFs::Truncate;
    // Plain files and folders only: no link, pipe or device.
    let folders = AccessFs::MakeDir | AccessFs::RemoveDir | AccessFs::Refer;
    let own = read | write | AccessFs::MakeReg | AccessFs::RemoveFile | folders;
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(RIGHTS))?
        .handle_access(AccessNet::from_all(RIGHTS))?
        .scope(Scope::from_all(RIGHTS))?
        .create()?
        .add_rules(path_beneath_rules(&policy.readable, read))?
        .add_rules(path_beneath_rules(["/dev/null"], read | write))?
        .add_rules(path_beneath_rules([&policy.scratch], own))?
        .restrict_self()?;
    Ok(status.ruleset != RulesetStatus::NotEnforced)
}
