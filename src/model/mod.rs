//! The data that every layer shares: cases, verdicts, and the result of a run.

mod case;
mod event;
mod exhibit;
mod result;
mod verdict;

pub use case::{Case, Size};
pub use event::Event;
pub use exhibit::{Exhibit, Frame, Game, Replay};
pub use result::*;
pub use verdict::Verdict;
