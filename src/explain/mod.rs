//! Says why a solution fails. Nothing here changes a verdict.

mod carried;
mod condition;
mod counting;
mod crash;
mod diagnosis;
mod file_use;
mod gauge;
mod growth;
mod hash_order;
mod hints;
mod lab;
mod predicates;
mod priors;
mod separation;
mod study;
pub mod suspects;
mod tracing;

use crate::base::error::Result;
use crate::engine::{AfterFailure, Failed, Judgement};
use crate::exec::Ending;
use crate::language::{Checking, Syntax, symptoms};
use crate::model::note::{Note, RunNote};
use crate::model::{CandidateResult, Exposure, Verdict};
pub use counting::CountingBuild;
pub use crash::crash_line;
pub use priors::{ClassCounts, Priors};
pub use study::{leads, study, traced_run};

/// The result, with whatever can be said of its failure.
pub fn explain(judgement: Judgement<'_>) -> Result<CandidateResult> {
    let Judgement {
        mut result,
        failure,
        ..
    } = judgement;
    let Some((runner, mut found)) = failure else {
        return Ok(result);
    };
    let (job, smallest) = (runner.job, found.smallest().clone());
    let Failed { case, attempt, .. } = &smallest;

    if !runner.is_plain() {
        // Its finding says it all.
    } else if let Some((line, hint)) = file_use::hint(&runner, &found.original)? {
        result.line = line;
        result.notes.push(hint.into());
    } else {
        // A diagnosis keeps one core busy for about as long as the build takes that a fix starts with.
        let will_build = job.plan.expects_a_fix
            && job.problem.explainer.is_some()
            && job.bench.cores.count() > 1;
        let build = || {
            drop(will_build.then(|| CountingBuild::of(job, &runner.solution, &Exposure::default())))
        };
        result.diagnosis = job
            .bench
            .cores
            .beside(build, || diagnosis::diagnose(&runner, &mut found))?;
        let is_sandboxed = job.bench.toolchains.machine().is_sandboxed();
        let advice = symptoms::advice(&attempt.run.stderr, is_sandboxed);
        let examples = [&found.original, &smallest].map(|it| (&*it.case, &it.attempt));
        let hints = [
            hints::output(examples),
            hints::leniency(job.problem.evaluator_of(case), examples),
            hash_order::hint(&runner, case, attempt)?,
        ];
        result.notes.extend(advice.map(Note::from));
        result
            .notes
            .extend(hints.into_iter().flatten().map(Note::from));
    }
    if let Some((failure, explainer)) = result.failure.as_mut().zip(job.problem.explainer.as_ref())
    {
        failure.exhibit = explainer.exhibit(&case.input, result.diagnosis.as_ref());
    }

    let blamed = result.findings.iter().find(|finding| finding.rejects);
    result.line = result.line.or(blamed.and_then(|finding| finding.line));
    let is_unexplained_crash = matches!(attempt.run.ending, Ending::Signalled(_))
        && attempt.verdict == Verdict::RuntimeError
        && result.line.is_none();
    if is_unexplained_crash
        && job.plan.after_failure == AfterFailure::Shrink
        && runner.solution.edited.is_none()
        && Syntax::of(&runner.solution.path).checking() == Checking::Everything
    {
        // The verdict stands whatever becomes of this further build.
        let suspect = crash_line(job, runner.solution.clone(), case)
            .ok()
            .flatten();
        result.line = suspect.as_ref().map(|suspect| suspect.line);
        result.suspects.extend(suspect);
    }
    let limits = &job.problem.limits;
    if result.verdict == Verdict::TimeLimit && limits.time_is_a_guess {
        result
            .notes
            .push(RunNote::DefaultTimeLimit(limits.time).into());
    }
    Ok(result)
}
