//! Reasons not to believe a pass, or a wrong answer.

use super::attempt::Failed;
use super::plan::Job;
use crate::base::budget;
use crate::base::error::Result;
use crate::model::note::{Note, ProblemNote, RunNote};
use crate::model::{Case, Verdict};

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
