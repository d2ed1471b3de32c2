//! Why one run was rejected.

use std::time::Duration;

use super::Role;
use crate::base::units::Bytes;
use crate::model::Misstep;

#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    /// `how` is the runner's account of the ending, and `said` the runtime's last words.
    Ended {
        how: String,
        said: Option<String>,
    },
    LostThread {
        said: Option<String>,
    },
    Sanitizer {
        said: String,
    },
    OutOfMemory {
        limit: Bytes,
    },
    StackOverflow,
    TooSlow {
        time: Duration,
        limit: Duration,
    },
    /// It was given `factor` times a `limit` that nobody had set.
    PastEasedLimit {
        factor: u32,
        limit: Duration,
    },
    /// The checker or the interactor gave a reason.
    Rejected {
        by: Role,
        said: String,
    },
    Misstep(Misstep),
    Deadlock,
    LeftInteractorWaiting,
}
