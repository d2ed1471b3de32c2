//! A build that counts the code which each run passes.

use std::time::Duration;

use crate::base::error::Result;
use crate::engine::{Attempt, Job, Runner, Solution, Variation};
use crate::language::Syntax;
use crate::language::coverage::{self, Counts, Instrumented};
use crate::language::program::{Manner, Process};
use crate::model::{Case, Exposure};

pub struct CountingBuild<'a> {
    runner: Runner<'a>,
    pub instrumented: Instrumented,
}

impl<'a> CountingBuild<'a> {
    /// It stops after about as many steps as a contest allows. None where it cannot be built.
    pub fn of(job: Job<'a>, solution: &Solution, exposure: &Exposure) -> Result<Option<Self>> {
        let syntax = Syntax::of(&solution.path);
        let instrument =
            |text: String| coverage::instrument(&text, syntax, Some(syntax.most_steps()));
        let Some(instrumented) = solution.text().and_then(instrument) else {
            return Ok(None);
        };
        let built = Runner::exposing(
            job,
            solution.with_text(&instrumented.text),
            exposure,
            &job.problem.limits,
        )?;
        Ok(built.ok().map(|runner| Self {
            runner,
            instrumented,
        }))
    }

    /// The counts are missing where the program was killed before it could print them.
    pub fn run(
        &self,
        case: &Case,
        time_limit: Option<Duration>,
    ) -> Result<(Attempt, Option<Counts>)> {
        let manner = Manner {
            time_limit,
            ..Manner::experiment(Process::Warm)
        };
        let attempt = self.runner.run(case, manner, Variation::terse())?;
        let counts = self.instrumented.counts(&attempt.run.stderr);
        Ok((attempt, counts))
    }
}
