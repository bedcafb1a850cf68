//! Limits what the current process, or a worker, may do to the machine.
