//! What the engine says while it works.

use super::CandidateResult;

/// Progress, for whoever wants to show it. Each event carries a candidate's place in the run.
#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    Building(usize),
    /// The cases start, or start again. Their number is unknown under `--for`.
    Running(usize, Option<u64>),
    CasePassed(usize),
    /// The guided search, or the hunt for a slow input.
    Searching(usize),
    Shrinking(usize),
    Diagnosing(usize),
    Finished(usize, &'a CandidateResult),
}
