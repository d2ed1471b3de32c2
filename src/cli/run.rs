//! `judge run`

use std::path::PathBuf;
use std::time::Duration;

use super::exit::Exit;
use super::judging::{self, FixPolicy, JudgingFlags};
use super::output::Reports;
use super::watch;
use crate::app::Roster;
use crate::base::budget::fix::SHORT_SEARCH;
use crate::base::error::Result;
use crate::base::meter::Allowance;
use crate::base::units::parse_duration;
use crate::engine::shard::Shard;
use crate::language::Syntax;

#[derive(Debug, clap::Args)]
pub struct RunArgs {
    /// What to judge [default: the newest solution in this folder]
    #[arg(value_name = "PROGRAM")]
    candidates: Vec<PathBuf>,

    /// Judge again whenever a file is saved, the last failure first
    #[arg(long, conflicts_with = "shard")]
    watch: bool,
    /// Judge only the programs that changed since this git commit or branch
    #[arg(long, value_name = "REF", requires = "candidates")]
    changed_since: Option<String>,
    /// Do one part of the work, for `judge merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Search briefly for an edit that mends each failure [default: for one file, at a terminal or in its own folder]
    #[arg(long, overrides_with = "no_fix", conflicts_with = "shard")]
    fix: bool,
    /// Do not search for an edit
    #[arg(long, overrides_with = "fix")]
    no_fix: bool,

    /// Generate cases for this long, for each program
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, help_heading = "Cases")]
    time: Option<Duration>,
    #[command(flatten)]
    judging: JudgingFlags,
}

pub fn main(args: &RunArgs) -> Result<Exit> {
    let reports = Reports::reserve(&args.judging.reports)?;
    let judge_once = || {
        let (programs, choice) = args.programs()?;
        let roster = args.roster(&programs)?;
        let is_at_hand =
            reports.is_for_a_terminal() || reports.is_for_people() && !roster.taken().is_empty();
        // A search would hold up the next round of `--watch`.
        let is_by_default = is_at_hand
            && matches!(&programs[..], [path] if path.is_file() && Syntax::of(path).is_editable())
            && !(args.no_fix || args.watch || args.shard.is_some());
        let policy = FixPolicy {
            allowance: Allowance::Work(SHORT_SEARCH),
            applies: false,
            is_asked_for: args.fix,
            is_by_default,
        };
        judging::judge(&roster, choice.as_deref(), &policy, &reports)
    };
    if args.watch {
        watch::repeat(|| Ok(args.roster(&args.programs()?.0)?.files()), judge_once)
    } else {
        judge_once()
    }
}

impl RunArgs {
    /// With words on the choice, if none was named.
    fn programs(&self) -> Result<(Vec<PathBuf>, Option<String>)> {
        if !self.candidates.is_empty() {
            return Ok((self.candidates.clone(), None));
        }
        let (newest, words) = self.judging.problem.newest_solution()?;
        Ok((vec![newest], Some(words)))
    }

    fn roster(&self, programs: &[PathBuf]) -> Result<Roster> {
        self.judging.roster(programs, |options| {
            options.changed_since.clone_from(&self.changed_since);
            (options.shard, options.quota.time) = (self.shard, self.time);
        })
    }
}
