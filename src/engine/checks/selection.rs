//! Which cases are worth a run of the checked build.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use crate::base::budget::checks::{GROUP_TIME, LATER_EXTREMES_TIME, LONGEST_CASES, SMALL_CASES};
use crate::base::budget::input::ALWAYS_AT_BOUNDS;
use crate::base::budget::search::SEEDS;
use crate::base::error::Result;
use crate::engine::attempt::Failed;
use crate::engine::plan::Plan;
use crate::model::{Case, Verdict};

/// An input this short fits on a few lines, and fills no array.
const SHORT_INPUT: usize = 256;
/// The product of two numbers with more digits may not fit in 32 bits.
const FEW_DIGITS: usize = 4;

/// Cases that are run in order, for as long as their time lasts.
pub struct CheckedGroup {
    pub cases: Vec<Arc<Case>>,
    pub time: Duration,
}

impl CheckedGroup {
    pub fn of<'a>(cases: impl IntoIterator<Item = &'a Arc<Case>>) -> Self {
        Self {
            cases: cases.into_iter().cloned().collect(),
            time: GROUP_TIME,
        }
    }
}

/// The `replays` and the stored cases, some small generated
/// cases, and the extremes at the bounds or else the longest inputs.
pub fn among_cases(
    plan: &Plan,
    replays: &[Arc<Case>],
    cases_run: u64,
) -> Result<[CheckedGroup; 4]> {
    let (cases, large) = (&plan.cases, plan.cases.large());
    // Under `--for` the run may have ended early, and the ordinary build has not passed the rest.
    let reached = cases
        .index_of(cases_run)
        .saturating_sub(cases.stored().len() as u64);
    let all = cases.first(if cases.quota.time.or(plan.budget).is_some() {
        reached.min(SEEDS)
    } else {
        SEEDS
    })?;
    let (stored, generated) = all.split_at(cases.stored().len());
    let mut extremes: Vec<_> = (0..)
        .zip(&all)
        .filter(|(index, _)| large.contains(index))
        .map(|(_, case)| case)
        .collect();
    let mut later = extremes.split_off(extremes.len().min(ALWAYS_AT_BOUNDS));
    later.sort_by_key(|case| case.input.len());
    if extremes.is_empty() {
        extremes.extend(generated);
        extremes.sort_by_key(|case| Reverse(case.input.len()));
        extremes.truncate(LONGEST_CASES);
    }
    Ok([
        CheckedGroup::of(replays.iter().chain(stored)),
        CheckedGroup::of(generated.iter().take(SMALL_CASES)),
        CheckedGroup::of(extremes),
        CheckedGroup {
            time: LATER_EXTREMES_TIME,
            ..CheckedGroup::of(later)
        },
    ])
}

/// A short input with small numbers throughout. The report of such a failure waits for no checked
/// build, which would seldom have anything to add.
pub fn is_plain_wrong_answer(Failed { case, attempt, .. }: &Failed) -> bool {
    let has_small_numbers = |text: &[u8]| {
        let mut numbers = text.split(|byte| !byte.is_ascii_digit() && *byte != b'.');
        numbers.all(|number| number.iter().take_while(|&&byte| byte != b'.').count() <= FEW_DIGITS)
    };
    let texts = [
        case.input.as_bytes(),
        case.answer().as_bytes(),
        &attempt.run.stdout,
    ];
    attempt.verdict == Verdict::WrongAnswer
        && case.input.len() <= SHORT_INPUT
        && texts.into_iter().all(has_small_numbers)
}
