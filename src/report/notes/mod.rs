//! The words for each note. Every report, JSON included, gets them from here.

mod build;

use std::fmt;

use serde::{Serialize, Serializer};

use crate::model::note::Note;

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Build(note) => note.fmt(f),
            Self::Recorded(words) => f.write_str(words),
        }
    }
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
