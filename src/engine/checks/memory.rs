//! Whether a solution's use of memory on one case matters.
//!
//! A write out of bounds always does. A read does if the output changes with the bytes that it
//! finds, and so does memory that was never set.

use std::sync::Arc;

use super::builds::{Builds, Conviction};
use crate::base::error::Result;
use crate::engine::attempt::Attempt;
use crate::engine::case_loop::WORTH_A_PROCESS;
use crate::engine::runner::{Runner, Variation, unless_it_balks};
use crate::language::program::{Manner, Process, Reading};
use crate::language::{BuildKind, Checking};
use crate::model::{Case, Effect, FindingKind, Misstep, Sighting, Verdict};

/// A large positive number, and a large negative one. Few programs are right by luck with both.
const GARBAGE: [u8; 2] = [0x5b, 0xa7];

pub struct Examination<'a> {
    pub case: Arc<Case>,
    pub sightings: Vec<Sighting>,
    pub conviction: Option<Conviction<'a>>,
}

pub struct Examiner<'e, 'a> {
    pub ordinary: &'e Runner<'a>,
    pub checked: &'e Runner<'a>,
    pub builds: &'e Builds<'a>,
}

impl<'a> Examiner<'_, 'a> {
    /// For a case that the ordinary build passes. `turn` is its place in its group, or 0 for a fresh process.
    pub fn examine(&self, turn: u64, case: &Arc<Case>) -> Result<Examination<'a>> {
        // A case that has no answer is held to the output of the ordinary build.
        let (held_to, oracle) = match case.expected {
            Some(_) => (Arc::clone(case), None),
            None => (
                Arc::new(self.ordinary.as_answer(case)?),
                Some(self.ordinary),
            ),
        };
        let [first, second] = match case.input.len() % 2 {
            0 => GARBAGE,
            _ => [GARBAGE[1], GARBAGE[0]],
        };
        let with = |garbage| self.checked.with_garbage(garbage).answered_by(oracle);
        let mut runner = with(first);
        let Some(mut attempt) = unless_it_balks(self.settle(&runner, turn, &held_to))? else {
            return Ok(Examination {
                case: Arc::clone(case),
                sightings: Vec::new(),
                conviction: None,
            });
        };
        let sightings = attempt.sightings.clone();
        let read = attempt.sighting(FindingKind::OutOfBoundsRead).cloned();
        if read.is_some()
            && attempt.passed()
            && let Some(other) = with(second).try_fresh(&held_to)?
        {
            (attempt, runner) = (other, with(second));
        }

        let is_steady = || self.ordinary.passes(&held_to);
        let fault = if let Some(write) = attempt.sighting(FindingKind::OutOfBoundsWrite) {
            Some((write.clone(), Effect::Unknown))
        } else if let Some(read) = read {
            // A crash may be the read itself, at an address that only this build leaves unmapped.
            let matters = attempt.verdict == Verdict::WrongAnswer && is_steady()?;
            matters.then_some((read, Effect::DependsOnGarbage))
        } else if is_wrong(&attempt) && is_steady()? {
            (self.unset_memory(&runner, &held_to)?).map(|unset| (unset, Effect::DependsOnGarbage))
        } else {
            None
        };
        let conviction = fault.map(|(sighting, effect)| match effect {
            // A write needs no answer, and its shrinking goes faster without one.
            Effect::Unknown => Conviction {
                runner: runner.answered_by(None),
                case: Arc::clone(case),
                attempt,
                sighting,
                effect,
            },
            _ => Conviction {
                runner,
                case: held_to,
                attempt,
                sighting,
                effect,
            },
        });
        Ok(Examination {
            case: Arc::clone(case),
            sightings,
            conviction,
        })
    }

    /// A warm run is terse, since finding the lines of a report takes far longer than a small case.
    fn settle(&self, runner: &Runner<'a>, turn: u64, case: &Case) -> Result<Attempt> {
        let may_be_warm = self.builds.checking == Checking::Everything
            && runner.program.trusts_warm()
            && runner.job.problem.interactor.is_none()
            && case.input.len() <= WORTH_A_PROCESS;
        let turn = if may_be_warm { turn } else { 0 };
        let run = |process| {
            let variation = Variation {
                is_terse: process == Process::Warm,
                ..Variation::default()
            };
            runner.run(case, Manner::experiment(process), variation)
        };
        let settled = runner.program.settle(turn, false, run)?;
        // A fresh process that stood in for the host was terse too.
        match turn > 0 && settled.warm_agreed.is_none() && !settled.reading.is_routine() {
            true => run(Process::Fresh),
            false => Ok(settled.reading),
        }
    }

    /// For a case that fails with `garbage` in its memory. That is the cause only if the same
    /// build passes with zeros there, and if neither is chance.
    pub fn unset_memory(&self, garbage: &Runner<'a>, case: &Case) -> Result<Option<Sighting>> {
        let Some(zeroed) = self.builds.zeroed()? else {
            return Ok(None);
        };
        for _ in 0..3 {
            if !zeroed.passes(case)? || !garbage.try_fresh(case)?.is_some_and(|it| is_wrong(&it)) {
                return Ok(None);
            }
        }
        // The compiler's own warnings name the place, where it can see one.
        let (job, solution) = (self.ordinary.job, self.ordinary.solution.as_edit());
        let linted = Runner::build(job, solution, BuildKind::Linted, job.problem.limits.clone());
        let warning = linted.ok().and_then(|linted| linted.err());
        let variable = warning
            .as_ref()
            .and_then(|it| self.ordinary.syntax.unset_variable(&it.output));
        // A zero byte changes only the heap, so where that mends it an allocation is to blame.
        let allocation = self
            .ordinary
            .solution
            .text()
            .and_then(|it| self.ordinary.syntax.only_allocation(&it));
        let line = match warning.and_then(|warning| warning.line) {
            None if allocation.is_some() && garbage.with_garbage(0).passes(case)? => allocation,
            line => line,
        };
        Ok(Some(Sighting {
            line,
            misstep: Misstep::UnsetMemory { variable },
        }))
    }
}

/// A limit that is exceeded says nothing, since a checked build needs more of everything.
pub fn is_wrong(attempt: &Attempt) -> bool {
    matches!(
        attempt.verdict,
        Verdict::WrongAnswer | Verdict::RuntimeError
    )
}
