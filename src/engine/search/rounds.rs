//! What both searches are made of.

use std::ops::Range;

use crate::base::meter::Deadline;

/// Inputs that are tried together.
const ROUND: u64 = 32;

/// What came of one input.
pub enum Trial<T, F> {
    /// Nothing was learnt: the reference could not answer it, say.
    Skipped,
    Passed(T),
    /// On the ordinary build, in a fresh process.
    Failed(F),
}

/// What the programs did on an input that passed.
#[derive(Debug, Clone, Default)]
pub struct Behaviour {
    pub answer: String,
    /// How often each counter was passed, in the candidate and in the reference.
    pub hits: [Vec<u64>; 2],
}

impl<T, F> Trial<T, F> {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Failed(_))
    }
}

/// A search ends at whichever comes first.
pub struct SearchBudget {
    pub tries: u64,
    pub deadlines: Vec<Deadline>,
}

impl SearchBudget {
    /// The numbers of the tries, round by round.
    pub(super) fn rounds(&self) -> impl Iterator<Item = Range<u64>> {
        let starts = (0..self.tries).step_by(ROUND as usize);
        starts
            .take_while(|_| !self.deadlines.iter().any(Deadline::has_passed))
            .map(|start| start..self.tries.min(start + ROUND))
    }
}
