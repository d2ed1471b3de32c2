//! What a program may use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::units::Bytes;

/// The files and folders that a program may make in its scratch folder.
pub const MOST_ENTRIES: usize = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: Bytes,
    pub stdout: Bytes,
    pub stderr: Bytes,
    /// How much of standard error is kept. Runtimes put the cause of a crash first (Java, the
    /// sanitizers) or last (Python), so half is from each end.
    pub kept_stderr: Bytes,
    /// Standard error counts towards `stdout` too.
    pub counts_all_output: bool,
    /// Enforced by the sandbox only, as are `processes` and `threads`.
    pub scratch: Bytes,
    pub processes: usize,
    pub threads: usize,
}

impl Limits {
    pub fn new(cpu: Duration, memory: Bytes, stdout: Bytes) -> Self {
        Self {
            cpu,
            memory,
            stdout,
            // Debug prints to standard error are legal, and can dwarf a short answer.
            stderr: stdout.max(Bytes::mib(16)),
            kept_stderr: Bytes(64 << 10),
            counts_all_output: false,
            scratch: Bytes::mib(64),
            processes: 64,
            threads: 512,
        }
    }

    /// As online judges have it, the stack may use all of the memory.
    pub fn stack(&self) -> Bytes {
        self.memory.clamp(Bytes::mib(8), Bytes::mib(1024))
    }

    /// A program is stopped a little after its limit, so that a near miss is reported with its time.
    pub(super) fn cpu_with_grace(&self) -> Duration {
        self.cpu + (self.cpu / 4).min(Duration::from_secs(1))
    }

    /// The kernel's own limit, for when the judge is suspended and cannot watch.
    #[cfg(unix)]
    pub(super) fn unwatched_cpu_seconds(&self) -> u64 {
        (self.cpu * 5).as_secs() + 2
    }

    /// The limit on CPU time and sleep together, which stops a program that waits for ever.
    pub(super) fn wall(&self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }
}
