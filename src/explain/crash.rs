//! The line at which a solution crashes.

use crate::base::error::Result;
use crate::engine::{BuildKind, Job, Runner, Solution, Variation};
use crate::language::program::{Manner, Process};
use crate::model::{Case, Suspect, Verdict};

/// A checked build stops at the first bad index or overflow, which may be long before the crash.
pub fn crash_line(job: Job<'_>, solution: Solution, case: &Case) -> Result<Option<Suspect>> {
    let limits = job.problem.limits.clone();
    let Ok(runner) = Runner::build(job, solution, BuildKind::Checked, limits)? else {
        return Ok(None);
    };
    let attempt = runner.run(
        case,
        Manner::experiment(Process::Fresh),
        Variation::default(),
    )?;
    let line = runner.program.built.names.blamed_line(&attempt.run.stderr);
    let cause = attempt
        .cause
        .filter(|_| attempt.verdict == Verdict::RuntimeError);
    Ok(line.zip(cause).map(|(line, cause)| Suspect {
        line,
        reason: cause.into(),
    }))
}
