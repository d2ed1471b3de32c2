//! The search for a fix, after a run that failed.

use std::path::Path;

use super::session::Session;
use crate::base::error::{Error, Result};
use crate::base::meter::Allowance;
use crate::engine::Plan;
use crate::fix::{self, FixedSource};
use crate::model::note::FixNote;
use crate::model::{CandidateResult, Event, Report, Verdict};
use crate::report::progress::Progress;

pub struct FixRequest<'a> {
    /// For each candidate.
    pub allowance: Allowance,
    pub is_wanted: &'a dyn Fn(&CandidateResult) -> bool,
    /// Is given the report of a single candidate before its search starts.
    pub preview: &'a dyn Fn(&Report) -> Result<()>,
}

impl FixRequest<'_> {
    pub(super) fn is_due(&self, result: &CandidateResult) -> bool {
        let is_rejected = result.verdict != Verdict::Error && !result.is_for_another_problem;
        result.failure.is_some() && is_rejected && (self.is_wanted)(result)
    }

    /// Adds fixes or suspects to the result. Its verdict stands whatever becomes of the search.
    pub(super) fn search(
        &self,
        session: &Session,
        plan: &Plan,
        path: &Path,
        result: &mut CandidateResult,
    ) -> Option<FixedSource> {
        let progress = Progress::new(&[path]);
        progress.show(0, Event::Diagnosing);
        let found = fix::search(session.job(plan, &|_| {}), path, result, self.allowance);
        found.unwrap_or_else(|error| {
            let stopped = FixNote::Stopped {
                error: error.gist(),
            };
            (result.notes).extend((error != Error::Interrupted).then(|| stopped.into()));
            None
        })
    }
}
