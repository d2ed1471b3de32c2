//! How far each search may go. Every budget is counted in work: cases, tries, runs, steps or CPU
//! time. Only `--for` and Ctrl-C end a search by the wall clock.

/// What a [`super::meter::Meter`] is charged beyond the CPU time of a program itself.
pub mod cost {
    use std::time::Duration;

    /// For starting a run and reading its output.
    pub const RUN: Duration = Duration::from_micros(200);
    /// For a build, whether or not the cache had it, so that a second run decides as the first did.
    pub const BUILD: Duration = Duration::from_secs(1);
}

/// The cases of a run.
pub mod cases {
    use std::time::Duration;

    /// Stored cases run in fresh processes until they have taken this long. Samples always do.
    pub const FRESH_STORED: Duration = Duration::from_secs(2);
    /// The newest saved failures are replayed. Older ones stay on disk.
    pub const REPLAYS: usize = 20;
    /// An order of a hash set that is wrong half of the time passes so many seeds once in 500 runs.
    pub const HASH_SEEDS: u32 = 8;
    pub const HASH_SEED_TIME: Duration = Duration::from_secs(3);
    /// A checker is given nonsense on so many cases, to see whether it refuses anything.
    pub const CHECKER_TRIALS: u64 = 20;
    /// A reference that seems to read a file is run with and without that file on so many inputs.
    pub const FILE_INPUT_CHECKS: u64 = 32;
    /// Generated cases are compared with each other only if there are so many, and at most so many.
    pub const COMPARED: std::ops::RangeInclusive<u64> = 20..=1000;
}

/// The coverage-guided search, and the climb of `--hack`.
pub mod search {
    use std::time::Duration;

    /// In a run of fewer cases, a build with coverage would cost more than the cases did.
    pub const FEWEST_CASES: u64 = 100;
    /// The search starts from so many of the generated cases.
    pub const SEEDS: u64 = 200;
    /// A problem with stored cases alone is searched as if it had generated so many.
    pub const CASES_IF_NONE: u64 = 1000;
    /// A search ends after its tries. This, or what the cases took if more, stops a slow one sooner.
    pub const TIME: Duration = Duration::from_secs(30);
    /// A guessed structure gives many invalid drafts, so each mutation may make so many.
    pub const DRAFTS: usize = 4;
    pub const CLIMB_TRIES: u64 = 3000;
    pub const CLIMB_TIME: Duration = Duration::from_secs(20);
}

/// Confirming, shrinking and diagnosing a failure.
pub mod failure {
    use std::time::Duration;

    /// A quick failure is repeated so often, and a slow one once.
    pub const REPEATS: usize = 4;
    /// Of a problem's runs for a failure, those that are not the shrinker's: the first two, the
    /// repeats, one with a file for its input, one warm, and two of the minimal input.
    pub const CONFIRMING_RUNS: usize = 2 + REPEATS + 4;
    /// For a described problem, whose inputs can be large.
    pub const SHRINK_RUNS: usize = 2000;
    pub const SHRINK_TIME: Duration = Duration::from_secs(30);
    /// Where nothing says what is valid, so many inputs are generated in search of a smaller one.
    pub const BLIND_DRAWS: u64 = 300;
    /// So many runs may time out, the one that confirms the minimal input included.
    pub const TIMEOUTS: usize = 20;
    /// Of those, the ones that may be lost on a warm host before a fresh process takes over.
    pub const WARM_TIMEOUTS: usize = 3;
    /// A time-out on a long input is mostly owed to its size, so only so many are tried.
    pub const LONG_TIMEOUTS: usize = 2;
    pub const DIAGNOSIS_RUNS: usize = 500;
    /// A diagnosis reasons from so many of the cases that passed before the failure.
    pub const PASSES_CONSIDERED: u64 = 1000;
}

/// The search for a fix.
pub mod fix {
    use std::time::Duration;

    /// After `judge run`, and for `judge fix`.
    pub const SHORT_SEARCH: Duration = Duration::from_secs(20);
    pub const LONG_SEARCH: Duration = Duration::from_secs(120);
    /// Under `--for`, the whole run of the first promising edit may go on so much longer.
    pub const OVERTIME: Duration = Duration::from_secs(75);
    /// The share of the search that running the unedited program may take, and its upper bound.
    pub const EVIDENCE_SHARE: f64 = 0.15;
    pub const EVIDENCE_TIME: Duration = Duration::from_secs(4);
    /// Edits are screened on at most so many of the run's cases.
    pub const EVIDENCE_CASES: u64 = 320;
    /// Runs that hit a limit are slow, so gathering evidence ends after so many.
    pub const STOPPED_RUNS: usize = 5;
    /// The share of the search that single edits keep once one of them mends some failures.
    pub const SINGLE_EDIT_SHARE: f64 = 0.55;
    /// A second edit is searched for on top of so many first ones.
    pub const FIRST_EDITS: usize = 3;
    /// An edit may take so many times the steps of the original, and so many more.
    pub const STEP_FACTOR: u64 = 8;
    pub const SPARE_STEPS: u64 = 2000;
    /// With fewer stored cases and no generator, too many edits would pass by accident.
    pub const FEWEST_CASES: usize = 20;
}
