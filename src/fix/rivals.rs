//! Compares a fix with the other edits that pass, on inputs that have no known answer.

use super::attack::is_whole;
use super::edits::Edit;
use super::evidence::Witnesses;
use super::runs::{Runs, WholeRun};
use super::screen::BuiltEdit;
use crate::base::budget::fix::{ATTACKS, RIVALS};
use crate::base::error::Result;
use crate::base::random;
use crate::model::{Case, Verdict};

/// Beyond so many of the other edits, only those that change the same text may be rivals.
const LIKELIEST: usize = 32;
/// A rival meets the rest of the evidence only if it disagrees. Most are the same edit in other words.
const RIVAL_WITNESSES: usize = 64;
/// Of the cases at the bounds, those that rivals are compared on.
const LARGE_CASES: usize = 4;
/// Of those that have no answer, so many will do where the failure itself has one.
const OPEN_IF_ANSWERED: usize = 2;

/// Another edit that passes a whole run too, and prints something else where no answer is known.
pub fn disputing<'a>(
    runs: &Runs<'a>,
    evidence: &Witnesses<'a>,
    own: BuiltEdit<'_, '_, 'a>,
    others: &[BuiltEdit<'_, '_, 'a>],
    edited: &dyn Fn(&Edit) -> String,
) -> Result<Option<Edit>> {
    let open = open_cases(runs, evidence)?;
    let is_due = |(place, (built, edit)): &(usize, &BuiltEdit<'_, '_, 'a>)| {
        !open.is_empty() && (*place < LIKELIEST || built.edits[*edit].overlaps(&own.0.edits[own.1]))
    };
    let passes_first = |(built, edit): BuiltEdit<'_, '_, 'a>, count| {
        let witnesses = evidence.to_mend().iter().chain(&evidence.passing);
        built.passes(edit, witnesses.take(count), evidence)
    };
    let due: Vec<_> = others
        .iter()
        .enumerate()
        .filter(is_due)
        .map(|(_, it)| it)
        .collect();
    let outcomes = runs
        .job
        .bench
        .cores
        .map(&due, |&&rival| passes_first(rival, RIVAL_WITNESSES))?;
    let rivals = due
        .into_iter()
        .zip(outcomes)
        .filter(|(_, passes)| *passes)
        .take(RIVALS);
    let rivals: Vec<_> = rivals.map(|(&rival, _)| rival).collect();
    let answered = answered_by(runs, if rivals.is_empty() { &[] } else { &open }, own)?;
    for rival in rivals {
        let edit = &rival.0.edits[rival.1];
        if disagrees(runs, &answered, rival)?
            && passes_first(rival, usize::MAX)?
            && matches!(
                runs.whole_run(&edited(edit), &evidence.telling_cases())?,
                WholeRun::Passed(_)
            )
        {
            return Ok(Some(edit.clone()));
        }
    }
    Ok(None)
}

/// Inputs with no known answer. With stored cases alone they are changes of those, and may be
/// invalid, which can only make two edits disagree.
fn open_cases(runs: &Runs<'_>, evidence: &Witnesses<'_>) -> Result<Vec<Case>> {
    let (problem, cases) = (runs.job.problem, &runs.job.plan.cases);
    if problem.evaluator.is_a_program() || problem.interactor.is_some() {
        return Ok(Vec::new());
    } else if runs.only_stored_cases().is_none() {
        let large = cases
            .large()
            .filter(|&index| cases.in_all().is_none_or(|all| index < all))
            .take(LARGE_CASES);
        let large: Vec<_> = large.map(|index| cases.get(index)).collect::<Result<_>>()?;
        return Ok(large
            .iter()
            .chain([&evidence.failing[0].case])
            .filter(|case| case.expected.is_none())
            .take(
                evidence.failing[0]
                    .case
                    .expected
                    .as_ref()
                    .map_or(usize::MAX, |_| OPEN_IF_ANSWERED),
            )
            .map(|case| Case::clone(case))
            .collect());
    }
    let known: Vec<&str> = evidence.witnesses().map(|it| &*it.case.input).collect();
    let mutant = |number: u64| {
        let random = &mut random::stream("rivals", cases.seed, number);
        let parent = known[if number.is_multiple_of(2) {
            0
        } else {
            number as usize / 2 % known.len()
        }];
        let once =
            problem
                .structure
                .mutate(random, parent, known[number as usize % known.len()])?;
        problem
            .validator
            .read_input(
                &problem
                    .structure
                    .mutate(random, &once, parent)
                    .unwrap_or(once),
            )
            .ok()
    };
    Ok((0..ATTACKS / 2)
        .filter_map(mutant)
        .map(|input| Case::new("", input, None))
        .collect())
}

/// Those of the cases on which an edit ends well, with what it prints for their answers.
fn answered_by(
    runs: &Runs<'_>,
    cases: &[Case],
    (built, edit): BuiltEdit<'_, '_, '_>,
) -> Result<Vec<Case>> {
    let answered = |case: &Case| {
        let attempt = built.run_on(Some(edit), case, runs.syntax.most_steps(), (0, 0))?;
        let expected = Some(String::from_utf8_lossy(&attempt.run.stdout).into_owned());
        Ok((attempt.passed() && is_whole(&attempt)).then(|| Case {
            expected,
            ..case.clone()
        }))
    };
    Ok(runs
        .job
        .bench
        .cores
        .map(cases, answered)?
        .into_iter()
        .flatten()
        .collect())
}

/// Whether an edit ends well on one of the cases, and prints another answer.
fn disagrees(
    runs: &Runs<'_>,
    cases: &[Case],
    (built, edit): BuiltEdit<'_, '_, '_>,
) -> Result<bool> {
    let differs = |case: &Case| {
        let attempt = built.run_on(Some(edit), case, runs.syntax.most_steps(), (0, 0))?;
        Ok(attempt.verdict == Verdict::WrongAnswer && is_whole(&attempt))
    };
    Ok(runs
        .job
        .bench
        .cores
        .map_until(cases, differs, |it| *it)?
        .contains(&true))
}
