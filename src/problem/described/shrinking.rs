//! Shrinks an input of a described problem, by whatever says which inputs are valid.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::generation::Generation;
use crate::base::budget::failure::BLIND_DRAWS;
use crate::input::shrink::{Search, Stop};
use crate::input::{reduce, size};
use crate::model::Size;
use crate::model::note::ProblemNote;
use crate::problem::Shrinker;

pub struct Shrinking {
    pub generation: Arc<Generation>,
    /// Of the run, for the further draws.
    pub seed: u64,
    pub shrank_blindly: AtomicBool,
}

impl Shrinking {
    /// Tries further generated inputs, the smallest first, until one fails.
    fn shrink_blindly(&self, search: &mut Search<'_>) -> Result<(), Stop> {
        self.shrank_blindly.store(true, Relaxed);
        if self.generation.generators.is_empty() {
            return Ok(());
        }
        // Far beyond the run's own cases, which have mostly passed.
        let draw = |turn: u64| {
            self.generation
                .run_generator(self.seed, (1 << 30) + turn)
                .map(|(_, input)| input)
        };
        let mut smaller = Vec::new();
        for turn in 0..BLIND_DRAWS {
            smaller.extend(
                Some((size::of(&draw(turn)?), turn)).filter(|(size, _)| size < search.best_size()),
            );
        }
        smaller.sort();
        for (_, turn) in smaller {
            let input = draw(turn)?;
            if search.improve(&input, size::of(&input))? {
                break;
            }
        }
        // The draws are all the budget there is, and the report must not call the result minimal.
        Err(Stop::Budget)
    }
}

impl Shrinker for Shrinking {
    fn size(&self, input: &str) -> Size {
        size::of(input)
    }

    fn weight(&self, input: &str) -> u64 {
        input.len() as u64
    }

    fn shrink(&self, search: &mut Search<'_>) -> Result<(), Stop> {
        let validation = &self.generation.validation;
        let mut is_valid = |input: &str| validation.satisfies_validators(input);
        match (validation.format(), validation.validators.is_empty()) {
            (Some(format), true) => format.shrink(search),
            // A validator may know of a constraint that the format cannot express.
            (Some(format), false) => {
                search.only_through(&mut is_valid, |search| format.shrink(search))
            }
            (None, false) => reduce::shrink(search, &mut is_valid),
            (None, true) => self.shrink_blindly(search),
        }
    }

    fn note(&self) -> Option<ProblemNote> {
        let has_generator = !self.generation.generators.is_empty();
        (self.shrank_blindly.load(Relaxed)).then_some(ProblemNote::ShrunkBlindly { has_generator })
    }
}
