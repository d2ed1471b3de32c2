//! Reasons not to believe a pass, or a wrong answer.

use super::attempt::Failed;

use super::checks::Builds;
use super::plan::{Job, Solution};
use super::runner::Runner;
use crate::base::error::{Error, Result};
use crate::base::{budget, text};
use crate::language::{Checking, Syntax};
use crate::model::note::{Note, ProblemNote, RunNote};
use crate::model::{Case, FindingKind, Verdict};

/// Of an input, in an error.
const QUOTED: usize = 1000;

/// Of the cases that passed, `own_cases` are the plan's and the rest saved failures.
pub fn doubt_about_pass(
    Job { problem, plan, .. }: Job<'_>,
    passed: u64,
    own_cases: u64,
) -> Option<Note> {
    let turns = 0..own_cases.min(budget::cases::CHECKER_TRIALS);
    let first_cases = turns.filter_map(|turn| plan.cases.get(plan.cases.index_of(turn)).ok());
    if passed == 0 {
        Some(RunNote::ShardHasNoCases.into())
    } else if problem.interactor.is_none() && problem.evaluator.accepts_anything(first_cases) {
        Some(ProblemNote::CheckerAcceptsAnything.into())
    } else {
        let of = plan.cases.count().filter(|&due| own_cases < due)?;
        Some(
            RunNote::StoppedByClock {
                cases: own_cases,
                of,
            }
            .into(),
        )
    }
}

/// A reference that never prints must not reject a program that does.
pub fn check_answer(Job { problem, plan, .. }: Job<'_>, failed: &Failed) -> Result<()> {
    let is_blank = |case: &Case| case.answer().trim().is_empty();
    match &problem.generator {
        _ if failed.attempt.verdict != Verdict::WrongAnswer || !is_blank(&failed.case) => Ok(()),
        Some(generator) => generator.check_reference(plan.cases.seed, plan.cases.quota.count),
        None => match (&problem.reference, plan.cases.stored()) {
            (Some(reference), stored @ [_, _, ..]) if stored.iter().all(|case| is_blank(case)) => {
                reference.blame_for_silence(stored.len() as u64)
            }
            _ => Ok(()),
        },
    }
}

/// A reference whose integers overflow must not reject a program whose integers do not. It is
/// blamed only where the same source with wider integers agrees with that program.
pub fn check_arithmetic(job: Job<'_>, Failed { case, attempt, .. }: &Failed) -> Result<()> {
    let is_stored = job
        .plan
        .cases
        .stored()
        .iter()
        .any(|it| it.input == case.input);
    let source = job.problem.reference.as_ref().and_then(|it| it.source());
    let Some(path) =
        source.filter(|path| !is_stored && Syntax::of(path).checking() != Checking::Nothing)
    else {
        return Ok(());
    };
    let printed = String::from_utf8_lossy(&attempt.run.stdout).into_owned();
    let as_printed = Case::new("", case.input.clone(), Some(printed));
    let builds = Builds::new(job, Solution::at(path));
    let run = |build: Option<&Runner<'_>>| build.map_or(Ok(None), |it| it.try_fresh(&as_printed));
    let checked = run(builds.checked()?)?.filter(|it| !it.passed());
    let Some(overflow) = checked
        .as_ref()
        .and_then(|it| it.sighting(FindingKind::Overflow))
    else {
        return Ok(());
    };
    if !run(builds.widened()?)?.is_some_and(|it| it.passed()) {
        return Ok(());
    }
    Err(Error::Judge(format!(
        "the reference {} overflows{}. With wider integers it prints what this program does.\nOn this input:\n{}",
        path.display(),
        overflow
            .line
            .map_or(String::new(), |line| format!(" on line {line}")),
        text::start_of(&case.input, QUOTED).trim_end(),
    )))
}
