//! Notes on the search for a fix, and the reasons to suspect a line.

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
    OnlyFault(Distraction),
    OneFault(Distraction),
    StillFailsWithout(Distraction, Verdict),
    /// An edit of this line was in its whole run when the allowance ran out.
    Unconfirmed {
        line: u32,
        allowance: Allowance,
    },
    SpentOnBuilding(Allowance),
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

#[derive(Debug, Clone, PartialEq)]
pub enum Suspicion {
    /// `left` is the verdict on a failure that the edit leaves, where that is another one.
    EditHelps {
        edit: EditSummary,
        mended: usize,
        failures: usize,
        passing: usize,
        left: Option<Verdict>,
    },
    RunByFailures {
        failing: usize,
        passing: usize,
        of: usize,
    },
    Hottest {
        is_loop: bool,
        count: u64,
        was_stopped: bool,
        growth: Option<Growth>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum EditSummary {
    Deletion,
    ChangeTo(String),
    Other,
}

/// How often a line runs on other inputs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Growth {
    /// Pairs of an input's size and a count, and the power that leads from one to the other.
    Between {
        small: (u64, u64),
        large: (u64, u64),
        measure: SizeMeasure,
        power: f64,
    },
    AtMostWhenPassing(u64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SizeMeasure {
    Words,
    Bytes,
    FirstNumber,
}
