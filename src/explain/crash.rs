//! The line at which a solution crashes.

use crate::base::error::Result;
use crate::engine::{Checks, Job, Runner, Solution, Variation};
use crate::language::program::{Manner, Process};
use crate::language::{BuildKind, Checking, Syntax};
use crate::model::note::Cause;
use crate::model::{Case, Sighting, Suspect, Verdict};

/// A checked build names a bad index or an overflow, which may be long before the crash.
pub fn crash_line(job: Job<'_>, solution: Solution, case: &Case) -> Result<Option<Suspect>> {
    let limits = job.problem.limits.clone();
    let kind = match Syntax::of(&solution.path).checking() {
        Checking::Everything if job.plan.checks != Checks::Off => BuildKind::Checked,
        _ => BuildKind::Ordinary,
    };
    let Ok(runner) = Runner::build(job, solution, kind, limits)? else {
        return Ok(None);
    };
    let attempt = runner.run(
        case,
        Manner::experiment(Process::Fresh),
        Variation::default(),
    )?;
    if let Some(Sighting {
        misstep,
        line: Some(line),
    }) = attempt.sightings.last().cloned()
    {
        let reason = Cause::Misstep(misstep).into();
        return Ok(Some(Suspect { line, reason }));
    }
    let line = runner.program.built.names.blamed_line(&attempt.run.stderr);
    let cause = attempt
        .cause
        .filter(|_| attempt.verdict == Verdict::RuntimeError);
    Ok(line.zip(cause).map(|(line, cause)| Suspect {
        line,
        reason: cause.into(),
    }))
}
