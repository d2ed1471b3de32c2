//! The words for each note. Every report, JSON included, gets them from here.

mod build;
mod cause;
mod finding;
mod fix;
mod hint;
mod insight;
mod next_step;
mod problem;
mod run;
mod taken;

use std::fmt;

use serde::{Serialize, Serializer};

use crate::model::note::Note;

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Build(note) => note.fmt(f),
            Self::Cause(note) => note.fmt(f),
            Self::Problem(note) => note.fmt(f),
            Self::Run(note) => note.fmt(f),
            Self::Unmet(note) => note.fmt(f),
            Self::Hint(note) => note.fmt(f),
            Self::Fix(note) => note.fmt(f),
            Self::Insight(note) => note.fmt(f),
            Self::Suspicion(note) => note.fmt(f),
            Self::Finding(misstep, effect) => write!(f, "{misstep}{effect}"),
            Self::About(problem, note) => write!(f, "{problem}: {note}"),
            Self::Recorded(words) => f.write_str(words),
        }
    }
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
