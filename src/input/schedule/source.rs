//! Turns a recipe into an input that the validator accepts and the reference can answer.

use std::time::Duration;

use super::oracle::{DrawError, Drawn, Oracle, Patience};
use crate::base::budget;
use crate::base::error::Error;
use crate::base::interrupt;
use crate::base::random::Random;
use crate::input::chance::below;
use crate::input::format::{Extreme, Format, FormatError, Levels};
use crate::input::mutate::InputMutator;

/// The levels that are tried at random when the recipe's are refused.
const SMALL_LEVELS: usize = 12;
/// Longer inputs are not mutated, since one coincidence would hardly affect the answer.
const LONGEST_MUTATED: usize = 16 << 10;

#[derive(Debug, Clone)]
pub struct Recipe {
    pub levels: Levels,
    pub extreme: Option<Extreme>,
    /// Mutation gives it a coincidence that independent draws would not.
    pub is_mutated: bool,
}

impl Recipe {
    pub fn plain(levels: Levels) -> Self {
        Self {
            levels,
            extreme: None,
            is_mutated: false,
        }
    }

    pub fn extreme(levels: Levels, extreme: Extreme) -> Self {
        Self {
            extreme: Some(extreme),
            ..Self::plain(levels)
        }
    }

    fn halve(&mut self) {
        self.levels.iter_mut().for_each(|level| *level /= 2);
        self.is_mutated = false;
    }

    fn is_tiny(&self) -> bool {
        !self.is_mutated && self.levels.iter().all(|&level| level == 0)
    }
}

#[derive(Clone, Copy)]
pub struct InputSource<'a> {
    pub format: &'a Format,
    pub oracle: &'a dyn Oracle,
    /// What the reference takes on the smallest inputs.
    pub startup: Duration,
    /// How long it is waited for on an input that could give way to a smaller one.
    pub patience: Patience,
}

impl InputSource<'_> {
    /// For an input that no smaller one could stand in for.
    pub fn patient(self) -> Self {
        Self {
            patience: Patience::Brief,
            ..self
        }
    }

    /// A brute force can be quick on most inputs of a size and hopeless on a few. Those give way
    /// to smaller ones, as do inputs that the validator keeps refusing.
    pub fn answered(self, random: &mut Random, mut recipe: Recipe) -> Result<Drawn, DrawError> {
        loop {
            let input = match self.faithful(random, &recipe)? {
                Some(input) => Some(input),
                None if recipe.levels.iter().all(|&level| level <= 2) => break,
                None => None,
            };
            if let Some(input) = input
                && self.time(&input, &recipe)?.is_some()
            {
                return Ok(Drawn {
                    input,
                    answerable: true,
                });
            }
            recipe.halve();
        }
        let input = self.any_valid(random)?;
        let answerable = self.patient().time_if_any(&input)?.is_some();
        Ok(Drawn { input, answerable })
    }

    /// An input that is kept even if the reference cannot answer it. The reference is run only if
    /// `may` is set.
    pub fn at_bounds(
        self,
        random: &mut Random,
        mut recipe: Recipe,
        may: bool,
    ) -> Result<Drawn, DrawError> {
        let Some(input) = self.faithful(random, &recipe)? else {
            recipe.halve();
            return self.answered(random, recipe);
        };
        let answerable = may && self.patient().time(&input, &recipe)?.is_some();
        Ok(Drawn { input, answerable })
    }

    /// The reference's time. On the smallest inputs a time-out is an error, since it means that the
    /// reference is broken.
    pub fn time(self, input: &str, recipe: &Recipe) -> Result<Option<Duration>, DrawError> {
        if recipe.is_tiny() {
            let time = self.oracle.answer_time(input, Patience::Generous)?;
            return Ok(time.or(Some(Duration::ZERO)));
        }
        self.time_if_any(input)
    }

    fn time_if_any(self, input: &str) -> Result<Option<Duration>, DrawError> {
        if self.startup < budget::input::SLOW_REFERENCE_STARTUP {
            let is_quick = self.startup < budget::input::QUICK_REFERENCE_STARTUP;
            let patience = if is_quick {
                self.patience
            } else {
                Patience::Brief
            };
            return Ok(self.oracle.answer_time(input, patience)?);
        }
        match self.oracle.answer_time(input, Patience::Generous) {
            Err(Error::Judge(_)) => Ok(None),
            time => Ok(time?),
        }
    }

    /// An input at the recipe's levels, unless the format or the validator has none to give.
    pub fn faithful(
        self,
        random: &mut Random,
        recipe: &Recipe,
    ) -> Result<Option<String>, DrawError> {
        let mut bytes = 0;
        for draw in 0..budget::input::DRAWS_AT_LEVEL {
            // A validator usually refuses an extreme for its equal values, so the first retries
            // keep its size.
            let extreme = match draw {
                0 => recipe.extreme,
                1 | 2 => recipe.extreme.map(Extreme::with_any_values),
                _ => None,
            };
            let mut input = match self.format.generate_at(random, &recipe.levels, extreme) {
                Ok(input) => input,
                Err(FormatError::Flaw(_)) => break,
                // A smaller input may cost less, unless this one is already the smallest.
                Err(FormatError::OverBudget(_)) if !recipe.is_tiny() => break,
                Err(error) => return Err(error.into()),
            };
            if recipe.is_mutated && input.len() <= LONGEST_MUTATED {
                let mutator = InputMutator::new(Some(self.format));
                input = mutator.coincide(random, &input).unwrap_or(input);
                interrupt::check()?;
            }
            if self.oracle.objection(&input)?.is_none() {
                return Ok(Some(input));
            }
            bytes += input.len();
            if bytes > budget::input::BYTES_AT_LEVEL && draw > 0 {
                break;
            }
        }
        Ok(None)
    }

    /// Any valid input, from growing levels. Some validators refuse nearly all tiny inputs.
    fn any_valid(self, random: &mut Random) -> Result<String, DrawError> {
        let mut shortest: Option<(String, String)> = None;
        for draw in 0..budget::input::VALIDATOR_REFUSALS {
            let level = below(random, SMALL_LEVELS.min(1 + draw / 3)) as u32;
            let input = self.format.generate(random, level)?;
            let Some(objection) = self.oracle.objection(&input)? else {
                return Ok(input);
            };
            if shortest.as_ref().is_none_or(|(s, _)| input.len() < s.len()) {
                shortest = Some((input, objection));
            }
        }
        let (input, objection) = shortest.unwrap_or_default();
        Err(DrawError::Refused {
            draws: budget::input::VALIDATOR_REFUSALS,
            input,
            objection,
        })
    }
}
