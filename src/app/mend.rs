//! The search for an edit, after a run that failed.

use std::path::Path;
use std::time::Duration;

use super::{Plan, Session};
use crate::base::error::{Error, Result};
use crate::fix::{self, Repair};
use crate::model::{CandidateResult, Event};
use crate::report::progress::Progress;

impl Plan {
    /// Adds fixes or suspects to the result of one of its candidates. The verdict stands whatever
    /// becomes of the search, so only an interrupt is an error.
    pub fn mend(&self, result: &mut CandidateResult, time: Duration) -> Result<Option<Repair>> {
        let is_its = |path: &&Path| path.display().to_string() == result.candidate;
        let mut paths = self
            .found
            .candidates
            .iter()
            .map(|candidate| candidate.path.as_path());
        let Some(path) = paths.find(is_its).filter(|_| result.failure.is_some()) else {
            return Ok(None);
        };
        let progress = Progress::new(&[path]);
        progress.show(Event::Diagnosing(0));
        let mut search = || {
            let settings = self.settings_of(path)?;
            let session = Session::open(&settings)?;
            let (cases, _) = self.cases(&session)?;
            let mut judge = session.engine(&self.found.candidates, cases, &|_| {});
            judge.mutates_stored_cases = true;
            fix::search(&judge.for_candidate(path), path, result, time)
        };
        match search() {
            Err(Error::Interrupted) => Err(Error::Interrupted),
            Err(error) => {
                let cause = error.to_string();
                let cause = cause
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .trim_end_matches('.');
                result
                    .notes
                    .push(format!("The search for an edit stopped: {cause}."));
                Ok(None)
            }
            repair => repair,
        }
    }
}
