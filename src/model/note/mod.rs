//! Hints and caveats beside a verdict, as values. `report::notes` puts them into words.

mod build;

use serde::Deserialize;

pub use build::BuildNote;

/// A JSON report holds a note's words, so a note that is read from one is [`Note::Recorded`].
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(from = "String")]
pub enum Note {
    Build(BuildNote),
    Recorded(String),
}

impl From<BuildNote> for Note {
    fn from(note: BuildNote) -> Self {
        Self::Build(note)
    }
}

impl From<String> for Note {
    fn from(words: String) -> Self {
        Self::Recorded(words)
    }
}
