//! Built programs, and how they are run. Candidates and a problem's own programs alike.

mod covered;
mod process;
mod streams;
mod workbench;

pub use covered::{Coverage, CoveredProgram, Steps};
pub use process::{Manner, Process, Program, Reading, Settled};
pub use streams::Streams;
pub use workbench::Workbench;
