//! What is wrong with a candidate's source, and how to mend it.

use serde::{Deserialize, Serialize};

use super::note::Note;

/// An edit with which the candidate passed a whole run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    /// The first line that changes.
    pub line: u32,
    pub before: String,
    pub after: String,
    /// A unified diff of the user's file.
    pub patch: String,
    pub cases_passed: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Suspect {
    pub line: u32,
    pub reason: Note,
}

/// What separates failing inputs from passing ones, with its test on new inputs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FailureCondition {
    pub text: Note,
    /// So many of the inputs that meet it failed, and so many of the others.
    pub failed: usize,
    pub of: usize,
    pub others_failed: usize,
    pub others: usize,
}

/// The kind of change that mends a mistake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    Constant,
    Operator,
    Reversal,
    Condition,
    Order,
    MissingStatement,
    Jump,
    /// Something is shared that should be a copy, or a call's own.
    Copy,
    /// The search misses some of its branches.
    Branching,
}

/// What a named mistake says of its fix.
#[derive(Debug, Clone, Default)]
pub struct Landmarks {
    /// Numbers that the code which makes it is likely to hold.
    pub numbers: Vec<&'static str>,
    pub remedies: Vec<Remedy>,
}
