//! The data that every layer shares: cases, verdicts, and the result of a run.

mod case;
mod result;
mod verdict;

pub use case::{Case, Size};
pub use result::*;
pub use verdict::Verdict;
