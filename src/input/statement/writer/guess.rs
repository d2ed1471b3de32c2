//! Names, bounds and alphabets for values of which the statement says too little.

use std::collections::BTreeSet;

use crate::input::statement::fact::{Claim, EdgeRule, Fact};
use crate::input::statement::layout::{InputLayout, InputValue};
use crate::input::statement::syntax::formula::Formula::{self, Value, Whole};
use crate::input::statement::syntax::formula::Operation;
use crate::input::statement::syntax::lexer::is_among;

const RESERVED: &str =
    "distinct grid index len max min permutation sorted string sum count abs where repeat";
/// So many values must agree with a count before they are taken to depend on it.
const EVIDENCE: usize = 3;

/// By value. All differ, except between kinds of line.
pub fn names(layout: &InputLayout) -> Vec<String> {
    let mut names = vec![String::new(); layout.values.len()];
    let (named, unnamed): (Vec<_>, Vec<_>) =
        layout.placed().partition(|(_, value)| value.name.is_some());
    for (id, value) in named.into_iter().chain(unnamed) {
        let kind = |value: &InputValue| {
            value
                .around()
                .iter()
                .find(|block| block.count.is_none())
                .map(|block| block.id)
        };
        let is_rival = |other: &InputValue| {
            kind(other)
                .zip(kind(value))
                .is_none_or(|(one, other)| one == other)
        };
        let is_free = |name: &String| {
            !is_among(name, RESERVED)
                && !layout
                    .placed()
                    .any(|(other, v)| names[other] == *name && is_rival(v))
        };
        let letters = match (value.is_text(), layout.depth(id)) {
            _ if layout.has_tests && id == 0 => "t",
            (true, 0) => "stp",
            (true, _) => "gst",
            _ if value.in_array => "abcd",
            _ if layout
                .placed()
                .any(|(_, v)| v.count() == Some(&Value(id)) && v.in_array)
                && layout.depth(id) > 0 =>
            {
                "k"
            }
            (false, 0) => "nmkq",
            (false, _) => "xyzw",
        };
        let wanted: Vec<String> = match &value.name {
            Some(name) => vec![spelling(name, value.around().is_empty())],
            None => letters.chars().map(String::from).collect(),
        };
        let numbered = (2..).map(|number| format!("{}{number}", wanted[0]));
        names[id] = wanted
            .iter()
            .cloned()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default();
    }
    names
}

/// `x1` for `x_1`, `d_a` for itself, and `a` for the element `a_i`.
fn spelling(name: &Formula, is_single: bool) -> String {
    let mut spelling = name.base().unwrap_or("x").to_owned();
    for subscript in name.subscripts() {
        match (subscript.constant(), subscript.base()) {
            (Some(number @ 0..), _) => spelling += &number.to_string(),
            (_, Some(index)) if is_single || !is_among(index, "i j ij k") => {
                spelling.extend(["_", index])
            }
            _ => {}
        }
    }
    spelling
}

/// What the samples suggest: trees, lengths, and numbers that point into something.
pub fn hunches(layout: &InputLayout) -> Vec<Fact> {
    let mut hunches = Vec::new();
    if layout
        .edge_lists()
        .iter()
        .any(|ends| layout.tree_size(ends[0]).is_some())
    {
        hunches.push(Fact::new(Claim::Edges(EdgeRule::Tree), Vec::new(), 0));
    }
    for (id, value) in layout.placed() {
        let sizes = layout
            .placed()
            .filter(|&(size, v)| size < id && !v.is_text() && layout.depth(size) == 0);
        let mut sizes = sizes
            .filter(|&(size, _)| !(layout.has_tests && size == 0))
            .map(|(size, _)| Value(size));
        if value.is_text() {
            hunches.extend(
                sizes
                    .rev()
                    .map(|size| Fact::comparing(Operation::LengthOf.on(Value(id)), '=', size, 0)),
            );
        } else if layout.depth(id) > 0
            && !value.in_array
            && value.tokens.len() >= EVIDENCE
            && value.numerals().all(|n| n.value > 0)
        {
            hunches.extend(
                sizes
                    .next()
                    .map(|size| Fact::comparing(Value(id), '≤', size, 0)),
            );
        }
    }
    hunches
}

/// Round bounds with room around the samples' values, or around the lengths of their strings.
pub fn range(value: &InputValue) -> [Formula; 2] {
    let units = value
        .numerals()
        .map(|n| n.value.unsigned_abs().div_ceil(10_u64.pow(n.places.into())));
    let lengths = value.tokens.iter().map(|token| token.len() as u64);
    let largest = if value.is_text() {
        lengths.max()
    } else {
        units.max()
    }
    .unwrap_or(0);
    let digits = largest
        .saturating_sub(1)
        .checked_ilog10()
        .map_or(0, |log| log + 1);
    let high = 10_i128.pow(digits.max(2)).min(i64::MAX.into());
    let low = match value.numerals().map(|numeral| numeral.value).min() {
        _ if value.is_text() => 1,
        Some(..0) => -high,
        Some(0) => 0,
        _ => (value.places() == 0).into(),
    };
    [Whole(low), Whole(high)]
}

/// The characters that occur. Where many of a class do, or few were seen, the whole class.
pub fn alphabet(value: &InputValue) -> BTreeSet<char> {
    let all = || value.tokens.iter().flat_map(|token| token.chars());
    let mut used: BTreeSet<char> = all().collect();
    let is_exact = (1..=4).contains(&used.len()) && all().count() >= EVIDENCE * used.len();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if used.is_empty() || (!is_exact && used.iter().any(|letter| class.contains(letter))) {
            used.extend(class);
        }
    }
    used
}

/// Digits whose count is an earlier number are more likely a string than a number.
pub fn is_digit_string(layout: &InputLayout, id: usize) -> bool {
    let tokens = &layout.values[id].tokens;
    let is_length = |size: &InputValue| {
        let is_stated = |token: &String| size.tokens.contains(&token.len().to_string());
        size.around().len() <= layout.values[id].around().len() && tokens.iter().all(is_stated)
    };
    tokens.iter().any(|token| token.len() >= EVIDENCE)
        && layout.values[..id].iter().any(is_length)
        && !layout.values[id].in_array
}
