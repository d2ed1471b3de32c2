//! The cases of a run, in order: the stored ones, then the generated ones.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use crate::base::budget::search::SEEDS;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::once::OnceResult;
use crate::base::units::Bytes;
use crate::engine::shard::Share;
use crate::model::Case;
use crate::problem::{Generator, Problem};

/// Generated cases are kept for the next candidate until they fill this much memory.
const MOST_KEPT: Bytes = Bytes::mib(256);
/// Roughly what keeping one costs beyond its texts.
const OVERHEAD: usize = 256;

/// How many cases to generate for each candidate: until either bound is met.
#[derive(Debug, Clone, Copy, Default)]
pub struct Quota {
    pub count: Option<u64>,
    pub time: Option<Duration>,
}

impl Quota {
    pub const NONE: Self = Self {
        count: Some(0),
        time: None,
    };

    pub fn of(count: u64) -> Self {
        Self {
            count: Some(count),
            time: None,
        }
    }
}

type Kept = (HashMap<u64, Slot>, u64);
type Slot = Arc<OnceResult<Arc<Case>>>;

#[derive(Clone)]
pub struct Cases {
    generator: Option<Arc<dyn Generator>>,
    stored: Vec<Arc<Case>>,
    pub seed: u64,
    pub quota: Quota,
    share: Share,
    /// The indexes that take their turns after all others.
    postponed: Range<u64>,
    /// With the bytes that they fill.
    kept: Arc<Mutex<Kept>>,
    /// The cases are wanted by several solutions. For one, few are kept and memory stays flat.
    is_shared: bool,
}

impl Cases {
    pub fn new(problem: &Problem, stored: Vec<Case>, seed: u64, quota: Quota) -> Self {
        Self {
            generator: problem.generator.clone(),
            stored: stored.into_iter().map(Arc::new).collect(),
            seed,
            quota: problem.generator.as_ref().map_or(Quota::NONE, |_| quota),
            share: Share::ALL,
            postponed: 0..0,
            kept: Arc::default(),
            is_shared: false,
        }
    }

    /// The stored cases of the same run, and so many generated ones.
    pub fn with_quota(self, quota: Quota) -> Self {
        let quota = self.generator.as_ref().map_or(Quota::NONE, |_| quota);
        Self { quota, ..self }
    }

    pub fn only(self, share: Share) -> Self {
        Self { share, ..self }
    }

    /// For an edit, which is likely to fail, and should do so cheaply.
    pub fn with_the_large_last(self) -> Self {
        let (large, end) = (self.large(), self.in_all().unwrap_or(0));
        Self {
            postponed: large.start.min(end)..large.end.min(end),
            ..self
        }
    }

    /// The indexes of those that cost far more than the others.
    pub fn large(&self) -> Range<u64> {
        let generator = self.generator.as_ref();
        let large = generator.map_or(0..0, |generator| generator.large_cases());
        let first = self.stored.len() as u64;
        first + large.start..first + large.end
    }

    /// Makes at most so many generated cases for a later run. That run meets any error again.
    pub fn make_ahead(&self, generated: u64) -> Result<()> {
        let (shared, first) = (self.clone().for_many_candidates(), self.stored.len() as u64);
        let mut indexes = first..first + generated.min(self.quota.count.unwrap_or(0));
        indexes.try_for_each(|index| interrupt::check().and_then(|()| shared.get(index).map(drop)))
    }

    /// See [`Generator::in_full`].
    pub fn in_full(&self, index: u64, room: f64) -> Result<Option<Case>> {
        let generated = index.checked_sub(self.stored.len() as u64);
        let source = self.generator.as_ref().zip(generated);
        source.map_or(Ok(None), |(generator, index)| {
            generator.in_full(self.seed, index, room)
        })
    }

    /// So that each is generated and solved once.
    pub fn for_many_candidates(self) -> Self {
        Self {
            is_shared: true,
            ..self
        }
    }

    /// How many the whole run has; unknown where only time bounds them.
    pub fn in_all(&self) -> Option<u64> {
        Some(self.quota.count?.saturating_add(self.stored.len() as u64))
    }

    pub fn is_first_share(&self) -> bool {
        self.share.first == 0
    }

    pub fn stored(&self) -> &[Arc<Case>] {
        &self.stored
    }

    /// The stored cases and at most so many `generated` ones, whichever shard has them.
    pub fn first(&self, generated: u64) -> Result<Vec<Arc<Case>>> {
        let generated = generated.min(self.quota.count.unwrap_or(u64::MAX));
        (0..self.stored.len() as u64 + generated)
            .map(|index| self.get(index))
            .collect()
    }

    /// How many this share has.
    pub fn count(&self) -> Option<u64> {
        Some(
            self.in_all()?
                .saturating_sub(self.share.first)
                .div_ceil(self.share.step),
        )
    }

    /// Where this share's `turn`th case stands among those of the whole run.
    pub fn index_of(&self, turn: u64) -> u64 {
        let place = self.share.first + turn * self.share.step;
        let Range { start, end } = self.postponed;
        match self.in_all() {
            // From `start` on, the order is rotated.
            Some(all) if (start..all).contains(&place) => {
                start + (place - start + end - start) % (all - start)
            }
            _ => place,
        }
    }

    pub fn is_stored(&self, index: u64) -> bool {
        index < self.stored.len() as u64
    }

    pub fn get(&self, index: u64) -> Result<Arc<Case>> {
        let Some(generated) = index.checked_sub(self.stored.len() as u64) else {
            return Ok(Arc::clone(&self.stored[index as usize]));
        };
        let generate = || {
            let missing = || Error::Judge(format!("the run has no case {index}"));
            let generator = self.generator.as_ref().ok_or_else(missing)?;
            generator.generate(self.seed, generated).map(Arc::new)
        };
        // The searches come back to the first cases.
        let is_wanted_again = self.is_shared || generated < SEEDS;
        let Some(kept) = Some(&self.kept).filter(|_| is_wanted_again) else {
            return generate();
        };
        let slot = match &mut *kept.lock() {
            (slots, bytes) if *bytes < MOST_KEPT.0 => {
                Arc::clone(slots.entry(generated).or_default())
            }
            (slots, _) => slots.get(&generated).cloned().unwrap_or_default(),
        };
        let weigh = |case: &Arc<Case>| {
            kept.lock().1 += (case.input.len() + case.answer().len() + OVERHEAD) as u64
        };
        slot.get(|| generate().inspect(weigh)).cloned()
    }
}
