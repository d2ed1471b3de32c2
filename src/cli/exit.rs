//! The exit codes.

use crate::base::error::Error;
use crate::model::{Report, Verdict};

/// Ordered by rank: of several outcomes, the greatest is the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    Rejected = 1,
    Usage = 2,
    CouldNotJudge = 3,
    Interrupted = 130,
}

impl Exit {
    pub fn of_report(report: &Report) -> Self {
        let each = report.results.iter().map(|result| match result.verdict {
            Verdict::Error => Self::CouldNotJudge,
            _ if result.as_expected() => Self::Success,
            _ => Self::Rejected,
        });
        let faults = report.faults.iter().map(|_| Self::Rejected);
        each.chain(faults).max().unwrap_or(Self::Success)
    }

    pub fn of_error(error: &Error) -> Self {
        match error {
            Error::Usage(_) => Self::Usage,
            Error::Judge(_) => Self::CouldNotJudge,
            Error::Interrupted => Self::Interrupted,
        }
    }
}
