//! Experiments on a candidate that has already failed: all that shrinking and diagnosis see of it.

use crate::base::error::Error;
use crate::input::fuel::Halt;
use crate::model::Verdict;

/// How the candidate did on one input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Observation {
    /// [`Verdict::Error`] where the reference had no answer, so nothing was learnt.
    pub verdict: Verdict,
    /// The start of its standard output.
    pub output: String,
    /// It failed the way it first did: the same verdict, and for a crash the same kind of crash.
    pub same_failure: bool,
}

impl Observation {
    /// The observation for an input that could not be tried.
    pub fn nothing() -> Self {
        Self {
            verdict: Verdict::Error,
            output: String::new(),
            same_failure: false,
        }
    }
}

/// Why no further experiment can be made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stop {
    /// The allowance of runs, of runs that time out, or of time, is spent.
    Budget,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::OverBudget => Self::Budget,
            Halt::Interrupted => Self::Failed(Error::Interrupted),
        }
    }
}

pub trait Probe {
    /// Runs the candidate on a valid input in canonical layout.
    fn run(&mut self, input: &str) -> Result<Observation, Stop>;

    fn runs_left(&self) -> usize;

    /// How many more runs may time out. Shrinking and diagnosis share this allowance.
    fn timeouts_left(&self) -> usize;
}
