//! What experiments tell of a failure, and the reasons to suspect a line.

use std::time::Duration;

use crate::model::{Predicate, Verdict};

#[derive(Debug, Clone, PartialEq)]
pub enum Insight {
    /// All of these hold: of the input, or of one of its test cases.
    Condition {
        predicates: Vec<Predicate>,
        is_per_case: bool,
    },
    /// How the passing neighbour differs.
    OtherValue {
        place: String,
        passing: String,
        failing: String,
    },
    Without {
        item: String,
    },
    /// Each of so many test cases passes alone. With the variable, and the line that last wrote it.
    CarriedState {
        cases: usize,
        variable: Option<(String, u32)>,
    },
    Endless {
        is_loop: bool,
        is_proven: bool,
    },
    Growth {
        is_loop: bool,
        /// The cost is the product of these.
        factors: Vec<GrowthFactor>,
        /// Where the steps account for the time: how often the loop runs at the measured sizes.
        rounds: Option<u64>,
        /// At the target sizes. None where the growth is exponential.
        time: Option<Duration>,
    },
    /// No law of growth was found.
    Hottest {
        is_loop: bool,
        rounds: u64,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct GrowthFactor {
    pub name: String,
    /// None for exponential growth.
    pub power: Option<f64>,
    pub measured: i64,
    /// Its bound, or else its value in the failing input.
    pub target: i64,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Suspicion {
    /// `left` is the verdict on a failure that the edit leaves, where that is another one.
    EditHelps {
        edited: Option<String>,
        mended: usize,
        failures: usize,
        left: Option<Verdict>,
    },
    /// Of the failing inputs and of the passing ones: how many run it, or its branch, and of how many.
    Spectrum {
        is_a_branch: bool,
        failing: (usize, usize),
        passing: (usize, usize),
    },
    /// Only one of the minimal input and its passing neighbour runs it, or its branch.
    PartsFromNeighbour,
    Names(String),
    /// Authors' fixes change such lines more often than the others that the failure runs.
    OftenWrong,
}
