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
