//! Plain random choices.
//!
//! Everything derives from raw 64-bit words, so a seed means the same under any release of `rand`.

use rand::Rng;

use crate::base::random::Random;

/// Uniform in `0..count`, or 0 if that is empty.
pub fn below(random: &mut Random, count: usize) -> usize {
    ((u128::from(random.next_u64()) * count as u128) >> 64) as usize
}

pub fn one_in(random: &mut Random, chances: usize) -> bool {
    below(random, chances) == 0
}

pub fn shuffle<T>(random: &mut Random, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(random, last + 1));
    }
}

pub fn pick<'a, T>(random: &mut Random, items: &'a [T]) -> Option<&'a T> {
    items.get(below(random, items.len()))
}
