//! One program, one input, under limits. Knows no language and no problem, and gives no verdict.
#![allow(unsafe_code)]

mod capture;
mod conversation;
mod detect;
mod ending;
mod executor;
mod limits;
#[cfg(target_os = "linux")]
mod linux;
mod machine;
mod portable;
mod runner;
mod scratch;
mod setup;
mod watch;

use crate::base::error::{Context, Result};
pub use conversation::{Conversation, Side, Transcript, converse};
pub use ending::{Ending, Excess};
pub use executor::Executor;
pub use limits::Limits;
pub use machine::{Engine, Machine, Protection, SandboxMode};
pub use setup::{Executable, Launch, Request, Run, Setup};

/// Becomes a supervisor, and never returns, if that is what this process was started as.
pub fn supervise_if_asked() {
    #[cfg(target_os = "linux")]
    linux::supervise_if_asked();
}

/// From now on Ctrl-C and its kin only raise the flag of [`crate::base::interrupt`]. Call it after any
/// read that may block on a terminal.
pub fn defer_interrupts() -> Result<()> {
    portable::catch_interrupts().cannot("handle Ctrl-C")
}
