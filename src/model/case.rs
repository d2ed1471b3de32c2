//! An input with its answer, and how large it is.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An input in canonical layout, with its right answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub input: String,
    pub expected: String,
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
