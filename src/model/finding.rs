//! What a checked build or an experiment has seen a program do.

use serde::{Deserialize, Serialize};

use super::misstep::{Effect, Misstep, Sighting};
use super::note::Note;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub line: Option<u32>,
    pub message: Note,
    /// Whether the verdict rests on it.
    pub rejects: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    OutOfBoundsWrite,
    OutOfBoundsRead,
    Overflow,
    Uninitialised,
    CarriedState,
    Growth,
}

impl FindingKind {
    pub fn of(misstep: &Misstep) -> Self {
        match misstep {
            Misstep::OutOfBounds { is_write: true, .. } | Misstep::Freed { is_write: true } => {
                Self::OutOfBoundsWrite
            }
            Misstep::OutOfBounds { .. } | Misstep::Freed { .. } | Misstep::LibraryAssertion(_) => {
                Self::OutOfBoundsRead
            }
            Misstep::Overflow { .. } => Self::Overflow,
            Misstep::UnsetMemory { .. } => Self::Uninitialised,
        }
    }
}

impl Finding {
    pub fn new(Sighting { misstep, line }: Sighting, effect: Effect, rejects: bool) -> Self {
        Self {
            kind: FindingKind::of(&misstep),
            line,
            message: Note::Finding(misstep, effect),
            rejects,
        }
    }
}
