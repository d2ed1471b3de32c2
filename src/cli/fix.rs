//! `judge fix`

use std::path::PathBuf;
use std::time::Duration;

use super::exit::Exit;
use super::judging::{self, FixPolicy, JudgingFlags};
use super::output::Reports;
use crate::base::budget::fix::{LEAST_FOR_A_VERDICT, LONG_SEARCH};
use crate::base::error::{Error, Result};
use crate::base::meter::Allowance;
use crate::base::units::parse_duration;
use crate::engine::Cutoffs;

#[derive(Debug, clap::Args)]
pub struct FixArgs {
    /// A source file in C, C++, Java, Kotlin, Rust, Go, Python or JavaScript
    #[arg(value_name = "PROGRAM")]
    candidate: PathBuf,
    /// Write the edit to the file; its old text is kept with the saved failures
    #[arg(long)]
    apply: bool,
    /// End the search after this long [default: 2 minutes of CPU time]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,
    #[command(flatten)]
    judging: JudgingFlags,
}

pub fn main(args: &FixArgs) -> Result<Exit> {
    if args.candidate.is_dir() {
        return Err(Error::in_file(
            &args.candidate,
            "a folder, where one source file is needed",
        ));
    }
    let reports = Reports::reserve(&args.judging.reports)?;
    let after = |time| Allowance::Clock(time).start().instant();
    let cutoffs = Cutoffs {
        shrinking: args.time.and_then(|time| after(time.mul_f64(0.4))),
        repeating: args.time.and_then(after),
        cases: args
            .time
            .and_then(|time| after(time.max(LEAST_FOR_A_VERDICT))),
    };
    let roster = (args.judging).roster(std::slice::from_ref(&args.candidate), |options| {
        options.cutoffs = cutoffs
    })?;
    let policy = FixPolicy {
        allowance: (args.time).map_or(Allowance::Work(LONG_SEARCH), Allowance::Clock),
        applies: args.apply,
        is_asked_for: true,
        is_by_default: false,
    };
    judging::judge(&roster, None, &policy, &reports)
}
