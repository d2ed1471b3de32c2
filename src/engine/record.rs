//! What is noted of each case as it is run, for the result.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::model::{Bound, CandidateResult, CaseResult, Verdict};

/// Whatever is keyed by turn is cut back to the first failure, since other cores may run past it.
#[derive(Default)]
pub struct Record {
    pub stored: BTreeMap<u64, CaseResult>,
    pub bounds: Vec<Bound>,
    pub passed: u64,
    pub passed_fresh: u64,
    /// The time that fresh runs of stored cases have taken.
    pub spent_on_stored: Duration,
    pub first_answered: Option<u64>,
    /// The first remark on an output that passed.
    pub doubt: Option<(u64, String)>,
}

impl Record {
    /// Adds what was seen in the turns before `end`.
    pub fn write(self, end: u64, result: &mut CandidateResult) {
        let stored = self.stored.into_iter().take_while(|(turn, _)| *turn < end);
        result.cases = stored.map(|(_, case)| case).collect();
        result.answers_checked = self.first_answered.is_some_and(|turn| turn < end);
        result.score = CaseResult::total_points(&result.cases);
        if result.verdict == Verdict::Accepted {
            (result.cases_fresh, result.bounds) = (self.passed_fresh, self.bounds);
            result.notes.extend(self.doubt.map(|(_, doubt)| doubt));
        }
    }
}
