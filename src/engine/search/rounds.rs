//! What both searches are made of.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use crate::base::budget::search::{
    COST_PER_CASE, FEWEST_IDLE_TRIES, IDLE_TRIES_PER_CASE, LONGEST_EXTENSION, RESUMED_PART,
    SEEDS_PART,
};
use crate::base::meter::Deadline;
use crate::language::program::Coverage;
use crate::model::Case;

/// Inputs that are tried together.
const ROUND: u64 = 32;

/// What came of one input.
pub enum Trial<T, F> {
    /// Nothing was learnt: the reference could not answer it, say.
    Skipped,
    /// The solution did nothing new, in steps of this cost, so a slow reference was spared.
    Dull(Duration),
    Passed(T),
    /// On the ordinary build, in a fresh process.
    Failed(F),
}

/// What the programs did on an input that passed.
#[derive(Debug, Clone)]
pub struct Behaviour {
    pub case: Arc<Case>,
    /// Of the candidate, and of the reference.
    pub runs: [Coverage; 2],
}

impl<T, F> Trial<T, F> {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Failed(_))
    }
}

/// A search ends at whichever comes first.
pub struct SearchBudget {
    tries: u64,
    /// What the tries may cost together, as reckoned from their steps.
    cost: Duration,
    /// The tries in a row that may find nothing new.
    pub(super) patience: u64,
    deadline: Deadline,
}

impl SearchBudget {
    pub fn of(tries: u64, deadline: Deadline) -> Self {
        Self {
            tries,
            cost: Duration::MAX,
            patience: tries,
            deadline,
        }
    }

    /// For a run of so many cases, with at most `factor` tries for each.
    pub fn for_cases(cases: u64, factor: u64, deadline: Deadline) -> Self {
        Self {
            tries: cases.saturating_mul(factor),
            cost: COST_PER_CASE.saturating_mul(cases.try_into().unwrap_or(u32::MAX)),
            patience: cases
                .saturating_mul(IDLE_TRIES_PER_CASE)
                .max(FEWEST_IDLE_TRIES),
            deadline,
        }
    }

    pub fn doubled(self) -> Self {
        Self {
            cost: self.cost.saturating_mul(2),
            ..self
        }
    }

    /// For a search that goes on from where an earlier one ended.
    pub fn resumed(self) -> Self {
        Self {
            cost: self.cost / RESUMED_PART,
            patience: self.patience / u64::from(RESUMED_PART),
            ..self
        }
    }

    /// A search that is still finding things goes on, until the last third of its work has found none.
    pub(super) fn allows(&self, spent: Duration, at_last_step: Duration) -> bool {
        spent < self.cost.max(at_last_step.saturating_add(at_last_step / 2))
            && spent / LONGEST_EXTENSION < self.cost
    }

    pub(super) fn for_seeds(&self) -> Duration {
        self.cost / SEEDS_PART
    }

    /// Where a single try takes seconds, even one round is too much.
    pub(super) fn is_spent(&self) -> bool {
        self.deadline.has_passed()
    }

    /// The numbers of the tries, round by round.
    pub(super) fn rounds(&self) -> impl Iterator<Item = Range<u64>> {
        let starts = (0..self.tries).step_by(ROUND as usize);
        starts
            .take_while(|_| !self.is_spent())
            .map(|start| start..self.tries.min(start + ROUND))
    }
}
