//! Shrinks an input that the user describes.
//!
//! The passes see an input through its [`Outline`]: its numbers and strings, and what each count
//! counts. A format knows the outline exactly. With only a validator it is guessed from the
//! layout, and the validator weeds out the wrong guesses.

mod compound;
mod cuts;
mod explore;
mod letters;
mod numbers;
mod rounds;
mod shrinker;

use std::collections::HashMap;

use self::shrinker::Guide;
use super::format::Format;
use super::mutate::InputMutator;
use super::outline::{Outline, guess};
use crate::base::budget;
use crate::base::error::Error;
use crate::input::shrink::{Search, Stop};

/// Proposes smaller inputs until none helps. Only those that are `valid` reach the search.
pub fn shrink(
    search: &mut Search<'_>,
    valid: &mut dyn FnMut(&str) -> Result<bool, Error>,
) -> Result<(), Stop> {
    let answers = HashMap::new();
    rounds::run(search, &mut ValidatorGuide { valid, answers })
}

impl Format {
    /// Proposes smaller inputs, all of them valid, until none helps.
    pub fn shrink(&self, search: &mut Search<'_>) -> Result<(), Stop> {
        rounds::run(search, &mut &*self)
    }
}

impl Guide for &Format {
    fn outline(&self, input: &str) -> Outline {
        Format::outline(self, input)
    }

    fn mutator(&self) -> InputMutator<'_> {
        InputMutator::new(Some(self))
    }

    fn admit(&mut self, draft: String) -> Result<Option<String>, Stop> {
        Ok(self.mend(&draft))
    }
}

struct ValidatorGuide<'a> {
    valid: &'a mut dyn FnMut(&str) -> Result<bool, Error>,
    answers: HashMap<blake3::Hash, bool>,
}

impl Guide for ValidatorGuide<'_> {
    fn outline(&self, input: &str) -> Outline {
        guess::outline(input)
    }

    fn mutator(&self) -> InputMutator<'_> {
        InputMutator::new(None)
    }

    fn admit(&mut self, draft: String) -> Result<Option<String>, Stop> {
        let key = blake3::hash(draft.as_bytes());
        let is_valid = match self.answers.get(&key) {
            Some(&known) => known,
            None if self.answers.len() == budget::input::SHRINK_VALIDATOR_CALLS => {
                return Err(Stop::Budget);
            }
            None => (self.valid)(&draft)?,
        };
        self.answers.insert(key, is_valid);
        Ok(is_valid.then_some(draft))
    }
}
