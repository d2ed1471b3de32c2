//! A small change to a source, and what a failure suggests about it.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use crate::explain::Priors;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Splice {
    /// Empty only where a whole statement is put in.
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { range, text }
    }

    pub fn over(node: Node<'_>, text: impl Into<String>) -> Self {
        Self::new(node.byte_range(), text)
    }

    pub fn old<'t>(&self, source: &'t str) -> &'t str {
        &source[self.range.clone()]
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    /// Its operation, and then ever finer details, such as `edit/token/operator/</<=`.
    pub class: String,
    /// In the order of the text, and apart from each other. Never empty.
    pub changes: Vec<Splice>,
    /// The chance that it is the fix.
    pub weight: f64,
}

impl Edit {
    pub fn new(class: &str, mut changes: Vec<Splice>) -> Self {
        changes.sort_by_key(|change| (change.range.start, change.range.end));
        changes.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        let class = format!("edit/{class}");
        Self {
            weight: Priors::rate(&class),
            class,
            changes,
        }
    }

    /// Whether its class is this one, or below it.
    pub fn is(&self, class: &str) -> bool {
        self.class["edit/".len()..].starts_with(class)
    }

    pub fn is_any(&self, classes: &[&str]) -> bool {
        classes.iter().any(|class| self.is(class))
    }

    pub fn start(&self) -> usize {
        self.changes[0].range.start
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let meet = |one: &Range<usize>, other: &Range<usize>| {
            one.start <= other.end && other.start <= one.end
        };
        let is_met = |own: &Splice| other.changes.iter().any(|it| meet(&own.range, &it.range));
        self.changes.iter().any(is_met)
    }

    pub fn apply(&self, text: &str) -> String {
        apply_within(text, 0..text.len(), &self.changes)
    }

    /// The whole numbers that it brings into the text.
    pub fn new_numbers(&self, text: &str) -> BTreeSet<i64> {
        let numbers = |text: &str| -> BTreeSet<i64> {
            let signed = text.replace('-', " -").replace("- ", "-");
            let words = signed.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
            BTreeSet::from_iter(words.flat_map(|word| word.trim_end_matches('L').parse()))
        };
        let brought = |change: &Splice| &numbers(&change.text) - &numbers(change.old(text));
        self.changes.iter().flat_map(brought).collect()
    }
}

/// The piece `range` of `text`, with changes that all lie in it.
pub fn apply_within<'a>(
    text: &str,
    range: Range<usize>,
    changes: impl IntoIterator<Item = &'a Splice>,
) -> String {
    let (mut result, mut done) = (String::new(), range.start);
    for change in changes {
        result += &text[done..change.range.start];
        result += &change.text;
        done = change.range.end;
    }
    result + &text[done..range.end]
}

#[derive(Debug, Clone, Default)]
pub struct Clues {
    /// The first words of the smallest failure's answer.
    pub answer: Vec<String>,
    /// Words of right answers, and of failing inputs.
    pub answer_words: BTreeSet<String>,
    pub input_words: BTreeSet<String>,
    /// Numbers of the failing input and its answer.
    pub numbers: BTreeSet<i64>,
    /// The largest sizes and values that the format allows.
    pub bounds: BTreeSet<i64>,
    /// The failure turns on whether a value is a multiple of these.
    pub factors: Vec<i128>,
    pub crashed: bool,
    /// It passed its runtime's own limit on the depth of calls.
    pub recursed_too_deep: bool,
}

impl Clues {
    /// The digits after the point in the answer's first decimal.
    pub fn places(&self) -> Option<usize> {
        let mut numbers = self.answer.iter().filter(|it| it.parse::<f64>().is_ok());
        numbers.find_map(|word| Some(word.split_once('.')?.1.len()))
    }

    /// The widths to which the answer may be padded with zeros. The program may write some itself.
    pub fn padded_widths(&self) -> impl Iterator<Item = usize> + use<> {
        let is_no_digit = |letter: char| !letter.is_ascii_hexdigit();
        let runs = self.answer.iter().flat_map(|word| word.split(is_no_digit));
        let runs = runs.map(|run| run.trim_start_matches(char::is_alphabetic));
        let padded = runs.filter(|run| run.starts_with('0') && self.places().is_none());
        2..=padded.map(str::len).max().unwrap_or(0).min(6)
    }
}
