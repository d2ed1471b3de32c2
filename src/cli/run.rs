//! `judge run`

use std::path::PathBuf;
use std::time::Duration;

use super::fix::FixRequest;
use super::flags::{self, FailureFlags, ProblemFlags, ReportFlags, RunningFlags};
use super::output::Reports;
use super::{Exit, watch};
use crate::app::{Plan, Selection};
use crate::base::error::Result;
use crate::base::units::parse_duration;
use crate::engine::shard::Shard;
use crate::fix;
use crate::problem::config::Seed;

const SEARCH_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Source files, executables, or folders of source files
    #[arg(required = true, value_name = "CANDIDATE")]
    candidates: Vec<PathBuf>,

    /// Judge again whenever a file is saved, the last failure first
    #[arg(long, conflicts_with = "shard")]
    watch: bool,
    /// Judge only the candidates that changed since this git commit or branch
    #[arg(long, value_name = "REF")]
    changed_since: Option<String>,
    /// Do one part of the work, for `judge merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Search for 10 s for an edit that mends each failure [default: for one file, at a terminal]
    #[arg(long, overrides_with = "no_fix", conflicts_with = "shard")]
    fix: bool,
    /// Do not search for an edit
    #[arg(long, overrides_with = "fix")]
    no_fix: bool,

    /// Generate cases for this long, for each candidate
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, help_heading = "Cases")]
    time: Option<Duration>,
    #[command(flatten)]
    judging: JudgingFlags,
}

/// What `run` and `fix` share.
#[derive(Debug, clap::Args)]
pub struct JudgingFlags {
    /// How many cases to generate [default: 1000]
    #[arg(long, value_name = "N", help_heading = "Cases")]
    cases: Option<u64>,
    /// A number below 2^53, or `random` [default: 0]
    #[arg(long, value_name = "N", help_heading = "Cases")]
    seed: Option<Seed>,
    /// NAME.in and NAME.out files, in place of the built-in handcrafted cases
    #[arg(long, value_name = "DIR", help_heading = "Cases")]
    cases_dir: Option<PathBuf>,
    /// Run generated cases only
    #[arg(long, help_heading = "Cases")]
    no_handcrafted: bool,
    /// Run every stored case, whatever fails
    #[arg(long, help_heading = "Cases")]
    keep_going: bool,
    /// Also try inputs that are built to make this program slow
    #[arg(long, help_heading = "Cases")]
    hack: bool,
    /// Do not try saved failures first
    #[arg(long, help_heading = "Cases")]
    no_replay: bool,

    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    running: RunningFlags,
    #[command(flatten)]
    failures: FailureFlags,
    #[command(flatten)]
    pub reports: ReportFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    let reports = Reports::reserve(&args.judging.reports)?;
    // A search would hold up the next round of `--watch`.
    let is_by_default = reports.is_for_a_terminal()
        && matches!(&args.candidates[..], [path] if path.is_file() && fix::reads(path))
        && !(args.no_fix || args.watch || args.shard.is_some());
    let search = FixRequest {
        time: SEARCH_TIME,
        applies: false,
        is_wanted: &|result| args.fix || is_by_default && !result.as_expected(),
    };
    let judge_once = || search.after(&args.plan()?, &reports);
    if args.watch {
        watch::repeat(|| Ok(args.plan()?.files()), judge_once)
    } else {
        judge_once()
    }
}

impl Args {
    fn plan(&self) -> Result<Plan> {
        self.judging.plan(&self.candidates, |selection| {
            selection.changed_since.clone_from(&self.changed_since);
            (selection.shard, selection.time) = (self.shard, self.time);
        })
    }
}

impl JudgingFlags {
    pub fn plan(
        &self,
        candidates: &[PathBuf],
        adjust: impl FnOnce(&mut Selection),
    ) -> Result<Plan> {
        let mut settings =
            flags::settings(&self.problem, &self.running, &self.failures, |config| {
                config.seed = self.seed.unwrap_or(config.seed);
                config.cases_dir = self.cases_dir.clone().or(config.cases_dir.take());
            })?;
        (settings.switches.keep_going, settings.switches.hack) = (self.keep_going, self.hack);
        settings.switches.announce = self.reports.is_text_into_a_pipe();
        let mut selection = Selection {
            changed_since: None,
            shard: None,
            cases: self.cases,
            time: None,
            handcrafted: !self.no_handcrafted,
            replay: !self.no_replay,
        };
        adjust(&mut selection);
        Plan::new(candidates, settings, selection)
    }
}
