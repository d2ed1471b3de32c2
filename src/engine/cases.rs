//! The cases of a run, in order: the handcrafted ones, then the generated ones.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;

use crate::error::Result;
use crate::model::Case;
use crate::problem::Problem;
use crate::shard::Share;
use crate::units::Bytes;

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
}

type Slot = Arc<OnceLock<Result<Arc<Case>>>>;

pub struct Cases<'a> {
    problem: &'a Problem,
    handcrafted: Vec<Arc<Case>>,
    seed: u64,
    pub quota: Quota,
    share: Share,
    /// With the bytes that they fill. None for a single candidate, whose memory stays flat.
    kept: Option<Mutex<(HashMap<u64, Slot>, u64)>>,
}

impl<'a> Cases<'a> {
    pub fn new(problem: &'a Problem, handcrafted: Vec<Case>, seed: u64, quota: Quota) -> Self {
        Self {
            problem,
            handcrafted: handcrafted.into_iter().map(Arc::new).collect(),
            seed,
            quota,
            share: Share::ALL,
            kept: None,
        }
    }

    pub fn only(self, share: Share) -> Self {
        Self { share, ..self }
    }

    /// So that each is generated and solved once.
    pub fn for_many_candidates(self) -> Self {
        Self {
            kept: Some(Mutex::default()),
            ..self
        }
    }

    /// How many this share has; unknown where only time bounds them.
    pub fn count(&self) -> Option<u64> {
        let all = self
            .quota
            .count?
            .saturating_add(self.handcrafted.len() as u64);
        Some(
            all.saturating_sub(self.share.first)
                .div_ceil(self.share.step),
        )
    }

    /// Where this share's `turn`th case stands among those of the whole run.
    pub fn index_of(&self, turn: u64) -> u64 {
        self.share.first + turn * self.share.step
    }

    pub fn is_handcrafted(&self, index: u64) -> bool {
        index < self.handcrafted.len() as u64
    }

    pub fn get(&self, index: u64) -> Result<Arc<Case>> {
        let Some(generated) = index.checked_sub(self.handcrafted.len() as u64) else {
            return Ok(Arc::clone(&self.handcrafted[index as usize]));
        };
        let generate = || self.problem.generate(self.seed, generated).map(Arc::new);
        let Some(kept) = &self.kept else {
            return generate();
        };
        let slot = match &mut *kept.lock() {
            (slots, bytes) if *bytes < MOST_KEPT.0 => {
                Arc::clone(slots.entry(generated).or_default())
            }
            (slots, _) => slots.get(&generated).cloned().unwrap_or_default(),
        };
        let weigh = |case: &Arc<Case>| {
            kept.lock().1 += (case.input.len() + case.expected.len() + OVERHEAD) as u64
        };
        slot.get_or_init(|| generate().inspect(weigh)).clone()
    }
}
