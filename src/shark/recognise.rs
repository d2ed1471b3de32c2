//! Tells the shark's files from those of other problems.

use super::{Shark, resembles_a_board};
use crate::problem::Validator;

/// Words with which programs get at their input.
const READING: [&str; 6] = ["input", "stdin", "cin", "scanf", "system.in", "read"];

/// A board with a typo must count as one, or the typo would go unreported.
pub fn are_boards(inputs: &[String]) -> bool {
    let (shark, alike) = (
        Shark::new(),
        inputs.iter().filter(|it| resembles_a_board(it)),
    );
    inputs.iter().any(|text| shark.read_input(text).is_ok()) || alike.count() * 2 >= inputs.len()
}

/// It reads an input, yet has neither the numbers of a board nor a word of the story.
pub fn is_foreign_source(source: &str) -> bool {
    let source = source.to_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| source.contains(word));
    let has_number = |among| has_number(&source, among);
    let has_its_numbers =
        has_number(&["7", "8", "9"]) && has_number(&["3", "4", "16"]) || has_number(&["32"]);
    has_any(&READING) && !has_its_numbers && !has_any(&["shark", "fish", "board", "상어"])
}

/// The answer is one number, and a program that prints none at all may only have crashed.
pub fn is_foreign_output(output: &str) -> bool {
    let last = output.lines().rfind(|line| !line.trim().is_empty());
    last.is_some_and(|line| line.trim().parse::<u8>().is_err())
}

/// A generator or a format that speaks of sixteen fish and eight directions.
pub fn may_make_boards(source: &str) -> bool {
    has_number(source, &["16", "17"]) && has_number(source, &["7", "8", "9"])
}

fn has_number(source: &str, among: &[&str]) -> bool {
    let mut words = source.split(|each: char| !each.is_alphanumeric());
    words.any(|word| among.contains(&word))
}
