//! `judge fix`, and the search for an edit that follows `judge run`.

use std::path::PathBuf;
use std::time::Duration;

use super::Exit;
use super::output::Reports;
use super::run::JudgingFlags;
use crate::app::Plan;
use crate::base::error::{Error, Result};
use crate::base::files::as_argument;
use crate::base::units::parse_duration;
use crate::fix::Repair;
use crate::model::CandidateResult;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A source file in C, C++, Java, Rust, Python or JavaScript
    #[arg(value_name = "CANDIDATE")]
    candidate: PathBuf,
    /// Write the best edit to the file; its old text is kept with the saved failures
    #[arg(long)]
    apply: bool,
    /// Search for this long; checking the first promising edit may take a minute more
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, default_value = "1m")]
    time: Duration,
    #[command(flatten)]
    judging: JudgingFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    if args.candidate.is_dir() {
        return Err(Error::in_file(
            &args.candidate,
            "a folder, where one source file is needed",
        ));
    }
    let reports = Reports::reserve(&args.judging.reports)?;
    let plan = args
        .judging
        .plan(std::slice::from_ref(&args.candidate), |_| {})?;
    let search = FixRequest {
        time: args.time,
        applies: args.apply,
        is_wanted: &|_| true,
    };
    search.after(&plan, &reports)
}

pub struct FixRequest<'a> {
    /// For each candidate.
    pub time: Duration,
    pub applies: bool,
    pub is_wanted: &'a dyn Fn(&CandidateResult) -> bool,
}

impl FixRequest<'_> {
    /// Judges, searches and publishes. An interrupt ends only the search.
    pub fn after(&self, plan: &Plan, reports: &Reports) -> Result<Exit> {
        let mut report = plan.judge()?;
        let is_due =
            |result: &CandidateResult| result.failure.is_some() && (self.is_wanted)(result);
        // The search names its own.
        for result in report.results.iter_mut().filter(|result| is_due(result)) {
            result.suspects.clear();
        }
        let shown = match &report.results[..] {
            [result] if is_due(result) && reports.is_for_a_terminal() => {
                reports.show(&report)?;
                Some(result.clone())
            }
            _ => None,
        };
        let mut outcome = Ok(());
        for result in report.results.iter_mut().filter(|result| is_due(result)) {
            outcome = plan
                .mend(result, self.time)
                .and_then(|repair| match repair {
                    Some(repair) if self.applies => apply(&repair, result),
                    Some(_) => {
                        result.notes.push(format!(
                            "`judge fix {} --apply`, with the same problem flags, writes the edit.",
                            as_argument(result.candidate.as_ref())
                        ));
                        Ok(())
                    }
                    None => Ok(()),
                });
            if outcome.is_err() {
                break;
            }
        }
        match shown {
            Some(shown) => reports.show_additions(&shown, &report)?,
            None => reports.show(&report)?,
        }
        let exit = reports.save(&report)?;
        outcome.map(|()| exit)
    }
}

fn apply(repair: &Repair, result: &mut CandidateResult) -> Result<()> {
    let saved = result
        .failure
        .as_ref()
        .and_then(|failure| failure.example.path.as_ref());
    let folder = saved.map(|input| PathBuf::from(input).with_file_name("")).ok_or_else(|| {
        Error::Usage("the edit was not written, since there is nowhere to keep the old text: choose a folder with --out".to_owned())
    })?;
    let backup = repair.apply(&folder)?;

    result.notes.push(format!(
        "The edit of line {} was written. The old text is kept in {}",
        result.fixes[0].line,
        backup.display()
    ));
    Ok(())
}
