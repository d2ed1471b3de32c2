//! The builds of a solution: ordinary, checked, its twins and the one with coverage, each made when it is first needed.

use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::base::once::OnceResult;
use crate::engine::attempt::Attempt;
use crate::engine::plan::{Checks, Job, Solution};
use crate::engine::runner::Runner;
use crate::language::program::{CoveredProgram, Steps};
use crate::language::{BuildKind, Checking, CompileFailure, Syntax};
use crate::model::{Case, Effect, Sighting};

/// A case on which a misstep matters, with the build that shows it as a failure.
pub struct Conviction<'a> {
    pub runner: Runner<'a>,
    pub case: Arc<Case>,
    pub attempt: Attempt,
    pub sighting: Sighting,
    pub effect: Effect,
}

pub struct Builds<'a> {
    job: Job<'a>,
    solution: Solution,
    pub checking: Checking,
    ordinary: OnceResult<Result<Runner<'a>, CompileFailure>>,
    covered: OnceResult<Option<CoveredProgram>>,
    checked: OnceResult<Option<Runner<'a>>>,
    zeroed: OnceResult<Option<Runner<'a>>>,
    widened: OnceResult<Option<Runner<'a>>>,
}

impl<'a> Builds<'a> {
    pub fn new(job: Job<'a>, solution: Solution) -> Self {
        let checking = match job.plan.checks {
            Checks::Shown | Checks::Weighed => Syntax::of(&solution.path).checking(),
            Checks::Off | Checks::Strict => Checking::Nothing,
        };
        Self {
            job,
            solution,
            checking,
            ordinary: OnceResult::default(),
            covered: OnceResult::default(),
            checked: OnceResult::default(),
            zeroed: OnceResult::default(),
            widened: OnceResult::default(),
        }
    }

    /// Builds ahead what every pass will need.
    pub fn prepare(&self, will_search: bool) {
        // In other languages there is little to wait for, and the cases make better use of the core.
        if self.checking != Checking::Everything {
            return;
        }
        drop(self.checked());
        if will_search {
            drop(self.covered());
        }
    }

    pub fn ordinary(&self) -> Result<Result<Runner<'a>, CompileFailure>> {
        self.ordinary
            .get(|| Runner::as_planned(self.job, self.solution.clone()))
            .cloned()
    }

    pub fn covered(&self) -> Result<Option<&CoveredProgram>> {
        let build = || {
            self.ordinary()?
                .map_or(Ok(None), |runner| runner.covered(Steps::Few))
        };
        let built = self.covered.get(|| Meter::default().during(build));
        built.map(Option::as_ref)
    }

    pub fn checked(&self) -> Result<Option<&Runner<'a>>> {
        self.get(&self.checked, BuildKind::Checked)
    }

    pub fn zeroed(&self) -> Result<Option<&Runner<'a>>> {
        self.get(&self.zeroed, BuildKind::Zeroed)
    }

    pub fn widened(&self) -> Result<Option<&Runner<'a>>> {
        self.get(&self.widened, BuildKind::Widened)
    }

    /// None where this toolchain cannot make such a build of this source.
    fn get<'s>(
        &self,
        cell: &'s OnceResult<Option<Runner<'a>>>,
        kind: BuildKind,
    ) -> Result<Option<&'s Runner<'a>>> {
        let limits = self.job.problem.limits.clone();
        // The checked build must not wait for the ordinary one, as an edit does.
        let solution = || match kind {
            BuildKind::Checked => self.solution.clone(),
            _ => self.solution.as_edit(),
        };
        let build = || match Runner::build(self.job, solution(), kind, limits) {
            Ok(Ok(runner)) if runner.program.built.kind == kind => Ok(Some(runner)),
            Err(Error::Interrupted) => Err(Error::Interrupted),
            _ => Ok(None),
        };
        // It is made at no fixed point of the run, so no budget of the run may pay for it.
        let built = cell.get(|| Meter::default().during(build));
        built.map(Option::as_ref)
    }
}
