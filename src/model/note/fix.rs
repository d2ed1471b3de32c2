//! Notes on the search for a fix.

use std::path::PathBuf;

use crate::base::meter::Allowance;
use crate::model::Verdict;

#[derive(Debug, Clone, PartialEq)]
pub enum FixNote {
    NotEditable,
    FailureDoesNotRepeat,
    TooFewCases {
        known: usize,
        needed: usize,
    },
    FailureHasNoAnswer,
    AnswersAllAlike,
    OnlyFault(Distraction),
    OneFault(Distraction),
    StillFailsWithout(Distraction, Verdict),
    /// It ran out while an edit was in its whole run.
    Unconfirmed(Allowance),
    /// It ran out before any edit was tried.
    NoTimeLeft(Allowance),
    /// Edits of these lines both pass, and print different things for an input with no known answer.
    Disputed(u32, u32),
    /// Edits passed the stored cases that the search had seen, and failed the others.
    Overfitted,
    /// With the allowance, if it ran out before every edit had been tried.
    NoneFound {
        tried: usize,
        cut_short: Option<Allowance>,
        /// Some edit has mended a part of the failures, so the algorithm may well be right.
        is_promising: bool,
    },
    Stopped {
        error: String,
    },
    HowToApply {
        candidate: PathBuf,
    },
    Applied {
        line: u32,
        backup: PathBuf,
    },
}

/// Lines that the author forgot to remove, and that may hide another fault.
#[derive(Debug, Clone, PartialEq)]
pub enum Distraction {
    FileUse(Vec<u32>),
    DebugOutput(Vec<u32>),
}
