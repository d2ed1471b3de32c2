//! How a run ended, and the words for it.

use super::limits::{Limits, MOST_ENTRIES};
use crate::base::units::show_duration;

/// A limit for which a program was stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Excess {
    Cpu,
    Wall,
    Memory,
    Stdout,
    Stderr,
    Scratch,
    Tasks,
}

impl Excess {
    /// Completes "The program ...".
    pub fn in_words(self, limits: &Limits) -> String {
        match self {
            Self::Cpu => format!("ran past the time limit of {}", show_duration(limits.cpu)),
            Self::Wall => format!(
                "was still asleep or waiting after {}",
                show_duration(limits.wall())
            ),
            Self::Memory => format!("went past the memory limit of {}", limits.memory),
            Self::Stdout => format!("wrote more than {} to standard output", limits.stdout),
            Self::Stderr if limits.counts_all_output => format!(
                "wrote more than {} to standard output and standard error together",
                limits.stdout
            ),
            Self::Stderr => format!("wrote more than {} to standard error", limits.stderr),
            Self::Scratch => format!(
                "wrote more than {} or {} files in its scratch folder",
                limits.scratch, MOST_ENTRIES
            ),
            Self::Tasks => format!(
                "started more than {} processes or {} threads",
                limits.processes, limits.threads
            ),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    Exceeded(Excess),
}

impl Ending {
    pub(super) fn of(status: std::process::ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self::Signalled(signal);
        }
        Self::Exited(status.code().unwrap_or(-1))
    }

    /// Completes "The program ...".
    pub fn in_words(self, limits: &Limits) -> String {
        match self {
            Self::Exited(code) => match windows_crash(code as u32) {
                Some(cause) => format!("crashed with {code:#X} ({cause})"),
                None => format!("exited with code {code}"),
            },
            Self::Exceeded(excess) => excess.in_words(limits),
            Self::Signalled(number) => {
                let Some(name) = signal_hook::low_level::signal_name(number) else {
                    return format!("was killed by signal {number}");
                };
                let meaning = match name {
                    "SIGSEGV" => {
                        " (segmentation fault: a bad index or pointer, or a stack overflow)"
                    }
                    "SIGABRT" => {
                        " (aborted: a failed assertion, an uncaught exception or a corrupt heap)"
                    }
                    "SIGFPE" => " (arithmetic error, such as a division by zero)",
                    "SIGILL" | "SIGTRAP" => {
                        " (illegal instruction: often a function that ends without `return`)"
                    }
                    "SIGBUS" => " (bus error: a bad memory access)",
                    "SIGSYS" => " (bad system call)",
                    "SIGPIPE" => " (broken pipe)",
                    "SIGTERM" => " (terminated)",
                    _ => "",
                };
                format!("was killed by {name}{meaning}")
            }
        }
    }
}

/// Windows ends a program that crashes with the code of its exception. No Unix code is as large.
fn windows_crash(code: u32) -> Option<&'static str> {
    Some(match code {
        0xC000_0005 => "an access violation: a bad index or pointer",
        0xC000_00FD => "a stack overflow",
        0xC000_0094 => "an integer division by zero",
        0xC000_0095 => "an integer overflow in a division",
        0xC000_008D..=0xC000_0093 => "a floating-point fault",
        0xC000_001D | 0xC000_0096 | 0x8000_0003 => {
            "an illegal instruction: often a function that ends without `return`"
        }
        0xC000_0374 => "a corrupt heap",
        0xC000_0409 | 0x4000_0015 => {
            "an abort: a failed assertion, an uncaught exception or an overrun buffer"
        }
        0xE06D_7363 | 0x2047_4343 => "an uncaught C++ exception",
        0xC000_0017 => "too little memory",
        0xC000_0135 | 0xC000_0139 | 0xC000_007B => "a DLL that is missing or of the wrong version",
        _ => return None,
    })
}
