//! What drawing a case asks of the problem's programs, and what comes of it.

use std::time::Duration;

use crate::base::error::{Error, Flaw, Result};
use crate::input::format::FormatError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Generous,
    /// For finding out whether a program keeps up.
    Brief,
    /// For an input that is of use only if it is answered at once.
    Scant,
}

/// The problem's own programs.
pub trait Oracle: Sync {
    /// What the validator has against an input, if anything.
    fn objection(&self, input: &str) -> Result<Option<String>>;

    /// How long the reference takes, which is zero if there is none. Where it runs out of time,
    /// memory or stack, that is `None` under brief patience and an error under generous patience.
    fn answer_time(&self, input: &str, patience: Patience) -> Result<Option<Duration>>;
}

/// A valid input in canonical layout.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Drawn {
    pub input: String,
    /// The reference has answered it in good time. Otherwise it can only test the limits.
    pub answerable: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DrawError {
    /// The place in the format that cannot be satisfied.
    Format(Flaw),
    /// The validator refused so many inputs in a row. This is the shortest.
    Refused {
        draws: usize,
        input: String,
        objection: String,
    },
    /// A program of the problem failed, or the user pressed Ctrl-C.
    Oracle(Error),
}

impl From<Error> for DrawError {
    fn from(error: Error) -> Self {
        Self::Oracle(error)
    }
}

impl From<FormatError> for DrawError {
    fn from(error: FormatError) -> Self {
        match error {
            FormatError::Flaw(flaw) | FormatError::OverBudget(flaw) => Self::Format(flaw),
            FormatError::Interrupted => Self::Oracle(Error::Interrupted),
        }
    }
}
