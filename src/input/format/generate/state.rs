//! The state of one attempt at an input, and the text that it has written so far.

use super::bias::{Bias, DrawIndex, Palette};
use super::extreme::Extreme;
use super::plan::{LevelPlan, Levels};
use crate::base::budget;
use crate::base::random::Random;
use crate::input::format::ids::FieldId;
use crate::input::format::reader::start_token;
use crate::input::format::total::Total;
use crate::input::format::values::Bindings;
use crate::input::numeral::Numeral;

pub const LARGEST_INPUT: usize = 64 << 20;

/// The least and the most that something may be.
pub type TargetRange = (i128, i128);
pub const ANY: TargetRange = (i128::MIN / 4, i128::MAX / 4);

pub struct FormatGenerator<'a> {
    pub plan: &'a LevelPlan,
    pub random: &'a mut Random,
    pub levels: Levels,
    pub extreme: Option<Extreme>,
    /// How many attempts have failed so far. The more there are, the less the extreme is followed.
    pub setbacks: u32,
    /// The position in each array, string and repetition around this point, the innermost last.
    pub turns: Vec<(FieldId, DrawIndex)>,
    pub totals: &'a [Total],
    /// By total: what it must come to.
    pub targets: Vec<TargetRange>,

    pub text: String,
    pub values: Bindings,
    /// By field. One is kept through the repetitions of a block, so that its lines look alike.
    pub biases: Vec<Option<Bias>>,
    pub palette: Palette,
    /// This repetition's share of the values that an input may have.
    pub room: u64,
    /// How long the text may get before this repetition has taken more than its share.
    pub longest: usize,
    /// About how many more times the current block will be written, counting this one.
    pub turns_left: u64,
}

impl FormatGenerator<'_> {
    /// Accounts for values before they are drawn, so that no format exhausts time or memory.
    pub fn spend(&mut self, values: usize) -> Result<(), String> {
        if self.text.len().saturating_add(values) <= self.longest
            && self.burn(values.saturating_mul(budget::input::VALUE_COST))
        {
            Ok(())
        } else {
            Err(format!(
                "it would be too large (the limit is {} MiB)",
                LARGEST_INPUT >> 20
            ))
        }
    }

    /// Charges for some work, and tells whether generating may go on.
    pub fn burn(&self, work: usize) -> bool {
        self.values.fuel.spend(work).is_ok()
    }

    pub fn write_number(&mut self, value: i64, places: u8) {
        // Past the limit the input is given up at the next check, so it need not grow.
        if self.text.len() <= self.longest {
            start_token(&mut self.text);
            Numeral { value, places }.write(&mut self.text);
        }
    }

    pub fn write_letters(&mut self, letters: &[u8]) {
        if !letters.is_empty() {
            start_token(&mut self.text);
            self.text
                .extend(letters.iter().map(|&letter| char::from(letter)));
        }
    }
}
