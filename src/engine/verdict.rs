//! The one function that gives a verdict.

use super::checks::Builds;
use super::exploration::will_search;
use super::hearing::{Hearing, Judgement};
use super::plan::{Job, Solution};
use super::runner;
use crate::base::error::{Error, Result};
use crate::language::{CompileFailure, symptoms};
use crate::model::note::Note;
use crate::model::{CandidateResult, Event, Verdict};

/// Builds the solution, runs the plan's cases and searches, and shrinks the first failure.
/// An error is the judge's fault or the problem's, never the solution's.
pub fn judge(job: Job<'_>, solution: Solution) -> Result<Judgement<'_>> {
    (job.observe)(Event::Building);
    // The further builds are made on a spare core, and given up if the verdict does not need them.
    let builds = Builds::new(job, solution.clone());
    (job.bench.cores).ahead_of(
        || builds.prepare(will_search(job)),
        || build_and_hear(job, solution, &builds),
    )
}

fn build_and_hear<'a>(
    job: Job<'a>,
    solution: Solution,
    builds: &Builds<'a>,
) -> Result<Judgement<'a>> {
    let (path, is_the_file) = (solution.path.clone(), solution.edited.is_none());
    let mut result = CandidateResult::new(path.display().to_string(), Verdict::CompileError);
    result.problem.clone_from(&job.problem.name);
    let built = match builds.ordinary() {
        // Too large a source, say: the contestant's fault, as a compiler's refusal is.
        Err(Error::Usage(cause)) if std::fs::File::open(&path).is_ok() => {
            Err(CompileFailure::because(cause))
        }
        built => built?,
    };
    let mut judgement = match built {
        Ok(runner) => Hearing::new(runner, builds, result).hold()?,
        Err(failure) => not_compiled(job, failure, result),
    };

    let result = &mut judgement.result;
    let never_worked = result.verdict == Verdict::CompileError
        || (result.verdict == Verdict::RuntimeError && result.cases_run == 1);
    if never_worked && is_the_file {
        // A broken toolchain must not be held against the solution.
        let (problem, kind) = (job.problem, job.plan.checks.main_build());
        let options = runner::options(job.bench, &problem.limits, problem.defines, kind, &path);
        let self_test = || job.bench.toolchains.self_test(&path, &options);
        job.bench.cores.shared(self_test).0?;
    }
    (job.problem.scoring.iter()).for_each(|scoring| scoring.apply(result));
    result.notes.dedup();
    Ok(judgement)
}

fn not_compiled(job: Job<'_>, failure: CompileFailure, result: CandidateResult) -> Judgement<'_> {
    let mut notes = failure.notes;
    if notes.is_empty() {
        let is_sandboxed = job.bench.toolchains.machine().is_sandboxed();
        notes.extend(symptoms::advice(&failure.output, is_sandboxed));
    }
    Judgement {
        result: CandidateResult {
            message: failure.cause.map(Note::from),
            line: failure.line,
            compiler_output: Some(failure.output).filter(|output| !output.is_empty()),
            notes: notes.into_iter().map(Note::from).collect(),
            ..result
        },
        failure: None,
    }
}
