//! Whether an overflow matters where no answer is known: the same program with wider integers
//! stands in for the reference, if it has earned that.

use std::collections::HashSet;
use std::sync::Arc;

use super::builds::Conviction;
use super::memory::{Examination, is_wrong};
use crate::base::budget::checks::TWIN_TIME;
use crate::base::error::Result;
use crate::base::meter::Allowance;
use crate::engine::runner::Runner;
use crate::input::schedule::Patience;
use crate::model::{Case, Effect, FindingKind, Sighting, Verdict};

impl Examination<'_> {
    /// An overflow on a case that has no answer.
    pub fn open_overflow(&self) -> Option<&Sighting> {
        let is_overflow = |it: &&Sighting| FindingKind::of(&it.misstep) == FindingKind::Overflow;
        self.sightings
            .iter()
            .find(is_overflow)
            .filter(|_| self.case.expected.is_none())
    }
}

/// `others` are the run's cases, on which the twin must agree with the ordinary build.
pub fn convict<'a>(
    ordinary: &Runner<'a>,
    twin: &Runner<'a>,
    examined: &[Examination<'a>],
    others: &[Arc<Case>],
) -> Result<Option<Conviction<'a>>> {
    let Some(harmless) = vet(ordinary, twin, examined, others)? else {
        return Ok(None);
    };
    let runner = ordinary.answered_by(Some(&twin.forgiving(harmless)));
    let mut open: Vec<_> = (examined.iter())
        .filter_map(|it| Some((&it.case, it.open_overflow()?)))
        .collect();
    open.sort_by_key(|(case, _)| case.input.len());
    let deadline = Allowance::Work(TWIN_TIME).start();
    for (case, sighting) in open.into_iter().take_while(|_| !deadline.has_passed()) {
        let answered = runner.with_answer(Case::clone(case), Patience::Brief)?;
        let attempt = runner.try_fresh(&answered)?;
        // A program that prints something else each time differs from its twin too.
        if let Some(attempt) = attempt.filter(|it| it.verdict == Verdict::WrongAnswer)
            && ordinary.passes(&ordinary.as_answer(case)?)?
        {
            return Ok(Some(Conviction {
                runner,
                case: Arc::new(answered),
                attempt,
                sighting: sighting.clone(),
                effect: Effect::WiderDiffers { is_answered: false },
            }));
        }
    }
    Ok(None)
}

/// None if the twin is wrong on a case with an answer, or differs where nothing overflows: then
/// the program wraps around on purpose, or widening has changed its meaning. Otherwise the lines at
/// which even the twin overflows and is right, as a hash does.
fn vet(
    ordinary: &Runner<'_>,
    twin: &Runner<'_>,
    examined: &[Examination<'_>],
    others: &[Arc<Case>],
) -> Result<Option<HashSet<Option<u32>>>> {
    let is_clean = |it: &&Examination<'_>| it.case.expected.is_none() && it.sightings.is_empty();
    let clean = examined.iter().filter(is_clean).map(|it| &it.case);
    // The largest first, since a deliberate wrap-around may show only there.
    let mut answered: Vec<_> = others.iter().filter(|it| it.expected.is_some()).collect();
    answered.sort_by_key(|case| std::cmp::Reverse(case.input.len()));
    let mut harmless = HashSet::new();
    for group in [answered, clean.collect()] {
        let deadline = Allowance::Work(TWIN_TIME).start();
        let run = |case: &Arc<Case>| match &case.expected {
            _ if deadline.has_passed() => Ok(None),
            Some(_) => twin.try_fresh(case),
            None => twin.try_fresh(&ordinary.as_answer(case)?),
        };
        for attempt in ordinary
            .job
            .bench
            .cores
            .map(group, run)?
            .into_iter()
            .flatten()
        {
            if is_wrong(&attempt) {
                return Ok(None);
            }
            harmless.extend(attempt.sightings.iter().map(|sighting| sighting.line));
        }
    }
    Ok(Some(harmless))
}
