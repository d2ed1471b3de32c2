//! What follows a failure: the experiments that explain it, and the search for its fix.

use std::path::Path;

use super::session::Session;
use crate::base::error::{Error, Result};
use crate::base::meter::{Allowance, Deadline};
use crate::base::{budget, interrupt};
use crate::engine::{AfterFailure, Plan, Solution};
use crate::explain::{self, CountingBuild};
use crate::fix::{self, FixedSource};
use crate::model::note::FixNote;
use crate::model::{CandidateResult, Event, Report, Verdict};
use crate::report::progress::Progress;

pub struct FixRequest {
    /// For each candidate.
    pub allowance: Allowance,
    /// An allowance by the clock runs from the start of the command.
    pub by_clock: Option<Deadline>,
    /// Also for a candidate that fails as its package expects.
    pub is_for_all: bool,
}

pub struct Sequel<'a> {
    pub fixing: Option<FixRequest>,
    /// For a single candidate: is given its report as soon as it has a verdict.
    pub preview: &'a dyn Fn(&Report) -> Result<()>,
    /// Is then given its result whenever that has gained something.
    pub update: &'a dyn Fn(&CandidateResult),
}

impl Sequel<'_> {
    fn fixing(&self, result: &CandidateResult) -> Option<&FixRequest> {
        self.fixing
            .as_ref()
            .filter(|request| request.is_for_all || !result.as_expected())
    }

    pub(super) fn is_due(&self, plan: &Plan, result: &CandidateResult) -> bool {
        let is_rejected = result.verdict != Verdict::Error && !result.is_for_another_problem;
        // Without new inputs, experiments have little to go on.
        let is_worth_a_study = plan.after_failure == AfterFailure::Shrink && !result.as_expected();
        is_rejected
            && result.failure.as_ref().is_some_and(|failure| {
                self.fixing(result).is_some()
                    || is_worth_a_study
                        && (failure.minimal.is_some()
                            || !plan.cases.large().is_empty()
                            || plan.search)
            })
    }

    /// Adds to the result what it finds. The verdict stands whatever becomes of that.
    pub fn follow(
        &self,
        session: &Session,
        plan: &Plan,
        path: &Path,
        result: &mut CandidateResult,
    ) -> Option<FixedSource> {
        if !self.is_due(plan, result) {
            return None;
        }
        let request = self.fixing(result);
        let end = request.and_then(|it| it.by_clock.as_ref()?.instant());
        let exposure = request
            .and(result.failure.as_ref())
            .map(|it| it.exposure.clone());
        // A fix needs a build with counters and the cases of a whole run, which a spare core can make.
        let prepare = || {
            let Some(exposure) = &exposure else {
                return Ok(());
            };
            CountingBuild::of(session.job(plan, &|_| {}), &Solution::at(path), exposure)?;
            plan.cases.make_ahead(budget::fix::CASES_AHEAD)
        };
        let prepare = || drop(interrupt::until(end, prepare));
        session.bench.cores.ahead_of(prepare, || {
            self.explain_and_fix(request, session, plan, path, result)
        })
    }

    fn explain_and_fix(
        &self,
        request: Option<&FixRequest>,
        session: &Session,
        plan: &Plan,
        path: &Path,
        result: &mut CandidateResult,
    ) -> Option<FixedSource> {
        let (job, progress) = (session.job(plan, &|_| {}), Progress::new(&[path]));
        let show = |result: &CandidateResult| progress.suspend(|| (self.update)(result));
        progress.show(0, Event::Diagnosing);
        // Under `--for`, most of what is left belongs to the edits.
        let end = request.and_then(|it| it.by_clock.as_ref()?.share(0.4).instant());
        if let Err(error) = interrupt::until(end, || {
            explain::study(job, &Solution::at(path), result, &show)
        }) {
            log::info!("the failure was not explained: {error}");
        }
        let request = request.filter(|_| interrupt::check().is_ok())?;
        show(result);
        progress.show(0, Event::Fixing);
        let deadline = request
            .by_clock
            .clone()
            .unwrap_or_else(|| request.allowance.start());
        fix::search(job, path, result, (request.allowance, deadline), &show).unwrap_or_else(
            |error| {
                let stopped = FixNote::Stopped {
                    error: error.gist(),
                };
                result
                    .notes
                    .extend((error != Error::Interrupted).then(|| stopped.into()));
                None
            },
        )
    }
}
