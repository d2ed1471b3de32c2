//! What is noted of each case as it is run, for the result.

use std::collections::BTreeMap;
use std::time::Duration;

use super::attempt::Attempt;
use crate::base::units::{Bytes, millis};
use crate::language::program::Process;
use crate::model::note::Note;
use crate::model::{Bound, CandidateResult, Case, CaseResult, Verdict};

/// Whatever is keyed by turn is cut back to the first failure, since other cores may run past it.
#[derive(Default)]
pub struct Record {
    pub stored: BTreeMap<u64, CaseResult>,
    pub passed: u64,
    passed_answered: u64,
    pub passed_fresh: u64,
    pub ran_warm: bool,
    /// The time that fresh runs of stored cases have taken.
    pub spent_on_stored: Duration,
    bounds: Vec<Bound>,
    /// The most that a case took in a fresh process.
    peaks: (Option<Duration>, Option<Bytes>),
    first_answered: Option<u64>,
    /// The first doubt about an output that passed.
    doubt: Option<(u64, Note)>,
}

impl Record {
    pub fn add(&mut self, turn: u64, case: &Case, attempt: &Attempt) {
        if case.expected.is_some() {
            self.first_answered = Some(self.first_answered.map_or(turn, |first| first.min(turn)));
        }
        if attempt.passed() {
            self.passed += 1;
            self.passed_answered +=
                u64::from(case.expected.is_some() || attempt.transcript.is_some());
            self.passed_fresh += u64::from(attempt.process == Process::Fresh);
            Bound::widen(&mut self.bounds, &case.bounds);
        }
        if let Some(doubt) = &attempt.doubt
            && self.doubt.as_ref().is_none_or(|(first, _)| turn < *first)
        {
            self.doubt = Some((turn, doubt.clone()));
        }
    }

    pub fn measure(&mut self, Attempt { run, process, .. }: &Attempt) {
        if *process == Process::Fresh {
            self.peaks = (
                self.peaks.0.max(Some(run.time)),
                self.peaks.1.max(run.memory),
            );
        }
    }

    /// Gives a stored case the verdict of a finding. Its time and memory stay those of the ordinary build.
    pub fn overrule(&mut self, name: &str, verdict: Verdict) {
        if let Some(case) = self.stored.values_mut().find(|case| case.name == name) {
            (case.verdict, case.points, case.message, case.example) = (verdict, None, None, None);
        }
    }

    /// Adds what was seen in the turns before `end`.
    pub fn write(self, end: u64, result: &mut CandidateResult) {
        let stored = self.stored.into_iter().take_while(|(turn, _)| *turn < end);
        result.cases = stored.map(|(_, case)| case).collect();
        result.answers_checked = self.first_answered.is_some_and(|turn| turn < end);
        result.score = CaseResult::total_points(&result.cases);
        (result.time_ms, result.memory_bytes) = (self.peaks.0.map(millis), self.peaks.1);
        if result.verdict == Verdict::Accepted {
            (result.cases_fresh, result.bounds) = (self.passed_fresh, self.bounds);
            result.cases_answered = Some(self.passed_answered);
            result.notes.extend(self.doubt.map(|(_, doubt)| doubt));
        }
    }
}
