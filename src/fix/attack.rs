//! Looks for an input on which an edit is wrong.

use std::collections::HashSet;
use std::sync::Arc;

use super::evidence::Witnesses;
use super::runs::Runs;
use super::screen::BuiltEdits;
use crate::base::budget::fix::{ATTACKS, EVIDENCE_TIME, GENERATIONS};
use crate::base::error::Result;
use crate::base::meter::Allowance;
use crate::base::random;
use crate::engine::{Attempt, unless_it_balks};
use crate::exec::Ending;
use crate::input::chance::{below, pick};
use crate::input::schedule::Patience;
use crate::language::coverage::{CUT_OFF, was_cut_off};
use crate::model::{Case, Verdict};

/// Far beyond the mutants of a run's own search.
const FIRST_INDEX: u64 = 1 << 40;
const LONGEST_INPUT: usize = 2048;
/// Among the many edits that authors make this seldom, some fit the evidence by chance.
const UNLIKELY: f64 = 2e-4;

/// A case on which the edit fails. The failing inputs all run its line, so they are changed: at
/// random, by translation, and so that a value meets one of the `numbers` that the edit brings.
pub fn refutation(
    runs: &Runs<'_>,
    evidence: &Witnesses<'_>,
    built: &BuiltEdits<'_, '_>,
    edit: usize,
    numbers: &[i64],
) -> Result<Option<Arc<Case>>> {
    // Where the answer is only yes or no, an edit that drops a rule passes most inputs by chance.
    let answers: HashSet<&str> = evidence.witnesses().map(|it| it.case.answer()).collect();
    let own = &built.edits[edit];
    let is_unlikely = own.is_any(&["angel", "pair"]) || own.weight < UNLIKELY || answers.len() <= 2;
    let generations = if is_unlikely { GENERATIONS } else { 1 };
    near_the_failures(runs, evidence, generations, numbers, |case| {
        let attempt =
            unless_it_balks(built.run_on(Some(edit), case, runs.syntax.few_steps(), (0, 0)))?;
        Ok(attempt.is_some_and(|it| {
            matches!(it.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) && is_whole(&it)
        }))
    })
}

/// A run that is stopped at its budget of steps says nothing.
pub fn is_whole(Attempt { run, .. }: &Attempt) -> bool {
    run.ending != Ending::Exited(CUT_OFF) && !was_cut_off(&run.stderr)
}

/// A case with another answer than the smallest failure has.
pub fn other_answer(runs: &Runs<'_>, evidence: &Witnesses<'_>) -> Result<Option<Arc<Case>>> {
    let own = &evidence.failing[0];
    let differs = |case: &Case| !case.answer().split_whitespace().eq(own.answer_words());
    let cases = &runs.job.plan.cases;
    let modest = (0..cases.in_all().unwrap_or(ATTACKS)).filter(|it| !cases.large().contains(it));
    for index in modest
        .take((GENERATIONS * ATTACKS) as usize)
        .take_while(|_| !runs.is_over())
    {
        let case = cases.get(index)?;
        if case.expected.is_some() && differs(&case) {
            return Ok(Some(case));
        }
    }
    near_the_failures(runs, evidence, GENERATIONS, &[], |case| Ok(differs(case)))
}

/// The first change of a failing input that `is_wanted`. Each generation also changes the earlier ones.
fn near_the_failures(
    runs: &Runs<'_>,
    evidence: &Witnesses<'_>,
    generations: u64,
    numbers: &[i64],
    is_wanted: impl Fn(&Case) -> Result<bool> + Sync,
) -> Result<Option<Arc<Case>>> {
    let (problem, seed) = (runs.job.problem, runs.job.plan.cases.seed);
    let failing = evidence.failing.iter().map(|it| it.case.input.clone());
    let mut parents: Vec<String> = failing.filter(|it| it.len() <= LONGEST_INPUT).collect();
    let Some(mutator) = problem
        .mutator
        .as_ref()
        .filter(|_| problem.judges_new_inputs() && !parents.is_empty())
    else {
        return Ok(None);
    };
    let attack = |number: u64, parents: &[String]| {
        let (random, index) = (
            &mut random::stream("attack", seed, number),
            FIRST_INDEX + number,
        );
        let [parent, donor] = [(); 2].map(|()| &parents[below(random, parents.len())]);
        let values: Vec<i64> = parent
            .split_whitespace()
            .filter_map(|word| word.parse().ok())
            .collect();
        let input = match pick(random, &values)
            .zip(pick(random, numbers))
            .filter(|_| number % 2 == 1)
        {
            Some((&value, &target)) => mutator.steer(seed, index, parent, (value, target))?,
            None if number.is_multiple_of(4) => {
                let moved = problem.structure.translated(random, parent);
                moved.map_or(Ok(None), |it| {
                    unless_it_balks(problem.validator.read_input(&it))
                })?
            }
            None => mutator.mutate(seed, index, parent, donor)?,
        };
        let answered =
            |input| unless_it_balks(problem.case_within("a nearby input", input, Patience::Brief));
        let case = input
            .map_or(Ok(None), answered)?
            .filter(|case| case.expected.is_some());
        case.map(|case| Ok((is_wanted(&case)?, case))).transpose()
    };
    let deadline = Allowance::Work(EVIDENCE_TIME).start();
    for generation in 0..generations {
        let numbers = generation * ATTACKS..(generation + 1) * ATTACKS;
        let outcomes = runs.job.bench.cores.map_until(
            numbers.take_while(|_| !deadline.has_passed()),
            |number| attack(number, &parents),
            |outcome| matches!(outcome, Some((true, _))),
        )?;
        for (is_found, case) in outcomes.into_iter().flatten() {
            if is_found {
                return Ok(Some(Arc::new(case)));
            }
            // Changes of an input that the reference is slow on would use up the time.
            let is_slow = problem.was_slow_to_answer(&case.input);
            parents.extend((case.input.len() <= LONGEST_INPUT && !is_slow).then_some(case.input));
        }
    }
    Ok(None)
}
