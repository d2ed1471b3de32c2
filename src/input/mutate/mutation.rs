//! What one change works with: the input, a source of pieces, and random choices.

use std::ops::Range;

use crate::base::random::Random;
use crate::input::chance::{below, one_in, pick};
use crate::input::outline::edit::Input;

pub struct Mutation<'a> {
    pub input: &'a Input,
    /// Where copies come from: the input itself, or a donor.
    pub source: &'a Input,
    /// The outline is a format's, which will also move each number into its bounds.
    pub is_exact: bool,
    pub random: &'a mut Random,
}

impl Mutation<'_> {
    pub fn below(&mut self, count: usize) -> usize {
        below(self.random, count)
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        one_in(self.random, chances)
    }

    pub fn pick<'t, T>(&mut self, items: &'t [T]) -> Option<&'t T> {
        pick(self.random, items)
    }

    /// Some of `count` positions in a row: often all of them, and often very few.
    pub fn stretch(&mut self, count: usize) -> Range<usize> {
        let length = match self.below(3) {
            0 => count,
            1 => 1 + self.below(count),
            _ => 1 + self.below(count.min(3)),
        };
        let length = length.min(count);
        let start = self.below(count - length + 1);
        start..start + length
    }
}
