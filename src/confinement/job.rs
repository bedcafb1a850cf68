//! A Windows Job Object around one worker.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOB_OBJECT_LIMIT_PROCESS_MEMORY, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_SET_QUOTA, PROCESS_TERMINATE};

/// Bounds a process's memory and forbids it children. The process is killed when this is
/// dropped, or when the grader ends, however it ends.
pub struct Job(OwnedHandle);

impl Job {
    pub fn around(process_id: u32, memory_bytes: usize) -> io::Result<Self> {
        // SAFETY: null asks for default security and no name.
        let job = Self(owned(unsafe { CreateJobObjectW(ptr::null(), ptr::null()) })?);
        job.limit(memory_bytes)?;
        job.assign(process_id)?;
        Ok(job)
    }

    fn limit(&self, memory_bytes: usize) -> io::Result<()> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            ProcessMemoryLimit: memory_bytes,
            ..Default::default()
        };
        limits.BasicLimitInformation.ActiveProcessLimit = 1;
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_ACTIVE_PROCESS
            | JOB_OBJECT_LIMIT_PROCESS_MEMORY
            | JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            // Otherwise a crash waits for someone to close a dialog box.
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the pointer and the size are those of the structure that this class expects.
        succeeded(unsafe {
            SetInformationJobObject(
                self.0.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                ptr::from_ref(&limits).cast(),
                size_of_val(&limits) as u32,
            )
        })
    }

    fn assign(&self, process_id: u32) -> io::Result<()> {
        let rights = PROCESS_SET_QUOTA | PROCESS_TERMINATE;
        // SAFETY: takes only integers.
        let process = owned(unsafe { OpenProcess(rights, 0, process_id) })?;
        // SAFETY: both handles are open.
        succeeded(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle())
        })
    }
}

fn owned(fresh: HANDLE) -> io::Result<OwnedHandle> {
    if fresh.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the system has just opened it, and nothing else will close it.
    Ok(unsafe { OwnedHandle::from_raw_handle(fresh) })
}

fn succeeded(status: i32) -> io::Result<()> {
    match status {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
