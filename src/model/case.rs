//! An input with its answer, and how large it is.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An input in canonical layout, with its right answer if that is known.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub input: String,
    /// A package's test as its file has it, if `input` is only a readable copy.
    pub raw_input: Option<Vec<u8>>,
    /// None where only the limits can be checked.
    pub expected: Option<String>,
    /// A stored answer as its file has it, if `expected` is a mended copy. Either is right.
    pub unmended: Option<Vec<u8>>,
    pub group: Option<String>,
    /// How near it comes to the bounds of the input format.
    pub bounds: Vec<Bound>,
}

impl Case {
    pub fn new(name: impl Into<String>, input: String, expected: Option<String>) -> Self {
        Self {
            name: name.into(),
            input,
            expected,
            ..Self::default()
        }
    }

    /// What a program is given.
    pub fn input_bytes(&self) -> &[u8] {
        self.raw_input.as_deref().unwrap_or(self.input.as_bytes())
    }

    /// Empty where there is none.
    pub fn answer(&self) -> &str {
        self.expected.as_deref().unwrap_or_default()
    }
}

/// A named size or value of the input format, and the most of it that was tried.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bound {
    pub name: String,
    /// It counts something, rather than being a value of its own.
    pub is_size: bool,
    pub largest: i64,
    pub answers_checked_to: Option<i64>,
    pub limits_checked_to: Option<i64>,
}

impl Bound {
    /// Widens `known` by what `more` reached.
    pub fn widen(known: &mut Vec<Self>, more: &[Self]) {
        if known.is_empty() {
            known.extend_from_slice(more);
        }
        for (known, more) in known.iter_mut().zip(more) {
            known.answers_checked_to = known.answers_checked_to.max(more.answers_checked_to);
            known.limits_checked_to = known.limits_checked_to.max(more.limits_checked_to);
        }
    }
}

/// How hard an input is to follow. Figures compare in order, so the first matters most.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size(pub Vec<u64>);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figures: Vec<String> = self.0.iter().map(u64::to_string).collect();
        write!(f, "({})", figures.join(", "))
    }
}
