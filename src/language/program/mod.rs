//! Built programs, and how they are run. Candidates and a problem's own programs alike.

mod process;
mod streams;
mod tracer;
mod workbench;

pub use process::{Manner, Process, Program, Reading, Settled};
pub use streams::Streams;
pub use tracer::{Steps, Trace, Tracer};
pub use workbench::Workbench;
