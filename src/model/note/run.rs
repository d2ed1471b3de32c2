//! Notes on how a run went, and on what was expected of it.

use std::path::PathBuf;
use std::time::Duration;

use crate::model::Verdict;

#[derive(Debug, Clone, PartialEq)]
pub enum RunNote {
    SanitizeHadNoEffect,
    NoCheckedBuild,
    /// On this case, or else on the minimal input.
    WarmAndFreshDisagreed(Option<String>),
    NotReplayed {
        error: String,
    },
    NotSaved {
        error: String,
    },
    /// It passed only because a `limit` that nobody had set was multiplied by `factor`.
    NeededEasedLimit {
        case: String,
        time: Duration,
        factor: u32,
        limit: Duration,
    },
    DefaultTimeLimit(Duration),
    StoppedByClock {
        cases: u64,
        of: u64,
    },
    Flaky(Verdict),
    HackHadNoEffect,
    Attacked {
        target: String,
    },
    /// With the steps and the time of the slowest input that the climb found.
    Hacked {
        attacks: usize,
        slowest: Option<(u64, Duration)>,
    },
    ShardHasNoCases,
    ShardsMadeDifferentCases,
    Unchanged {
        since: String,
        left_out: usize,
        is_all: bool,
    },
    ExpectationUnmatched(PathBuf),
    /// So many programs of a library run were not run again.
    PassedBefore(usize),
    JudgedAsBuiltIn,
    Interrupted {
        unjudged: usize,
    },
    /// The stored cases that reject a package's submission, of so many.
    RejectedBy {
        tests: Vec<(String, Verdict)>,
        of: usize,
    },
    NewTest {
        path: String,
    },
}

/// What a package asks of a submission, and it does not do. `among` names the cases that are meant.
#[derive(Debug, Clone, PartialEq)]
pub enum Unmet {
    /// On this case, or else on its build.
    NotPermitted {
        verdict: Verdict,
        case: Option<String>,
        among: Option<String>,
        permitted: Vec<Verdict>,
    },
    NeverGets {
        among: Option<String>,
        required: Vec<Verdict>,
    },
    NotPartial {
        score: f64,
    },
    ScoreOutside {
        among: Option<String>,
        score: f64,
        least: f64,
        most: f64,
    },
    PassesEveryTest,
}
