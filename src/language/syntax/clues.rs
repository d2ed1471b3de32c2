//! What a failure suggests about its fix.

use std::collections::BTreeSet;

/// The widest number that is taken to be padded with zeros.
const WIDEST: usize = 6;

#[derive(Debug, Clone, Default)]
pub struct Clues {
    /// The first words of the smallest failure's answer.
    pub answer: Vec<String>,
    /// Words of right answers, for a string that is misspelt.
    pub answer_words: BTreeSet<String>,
    /// Words of failing inputs, also for a string that is misspelt.
    pub input_words: BTreeSet<String>,
    /// Numbers of the failing input and its answer, for a bound that is wrong.
    pub numbers: BTreeSet<i64>,
    /// The failure involves numbers that could overflow.
    pub has_large_numbers: bool,
    pub crashed: bool,
    /// It passed its runtime's own limit on the depth of calls.
    pub recursed_too_deep: bool,
}

impl Clues {
    /// The plausibility of an edit against overflow.
    pub fn overflow(&self) -> f64 {
        if self.has_large_numbers { 1.2 } else { 0.04 }
    }

    /// The answer, if it is one integer.
    pub fn lone_number(&self) -> Option<i32> {
        match &self.answer[..] {
            [word] => word.parse().ok(),
            _ => None,
        }
    }

    /// The digits after the point in the answer's first decimal.
    pub fn places(&self) -> Option<usize> {
        let decimal = (self.answer.iter())
            .filter(|word| word.parse::<f64>().is_ok())
            .find_map(|word| word.split_once('.'));
        decimal.map(|(_, fraction)| fraction.len())
    }

    /// The widths to which the answer may be padded with zeros. The program may write some itself.
    pub fn padded_widths(&self) -> impl Iterator<Item = usize> + use<> {
        let widest = (self.answer.iter())
            .flat_map(|word| word.split(|letter: char| !letter.is_ascii_hexdigit()))
            .map(|run| run.trim_start_matches(char::is_alphabetic))
            .filter(|run| run.starts_with('0') && self.places().is_none())
            .map(str::len)
            .max();
        2..=widest.unwrap_or(0).min(WIDEST)
    }
}
