//! What `judge run` and `judge fix` share: their flags, and the way from a roster to its reports.

use std::path::PathBuf;

use super::exit::Exit;
use super::flags::{self, FailureFlags, ProblemFlags, ReportFlags, RunningFlags};
use super::output::Reports;
use crate::app::{FixRequest, FolderUse, Options, Roster, Sequel};
use crate::base::error::{Error, Result};
use crate::base::files::as_argument;
use crate::base::meter::Allowance;
use crate::fix::FixedSource;
use crate::model::CandidateResult;
use crate::model::note::FixNote;
use crate::problem::config::Seed;

#[derive(Debug, clap::Args)]
pub struct JudgingFlags {
    /// How many cases to generate [default: 1000]
    #[arg(long, value_name = "N", help_heading = "Cases")]
    cases: Option<u64>,
    /// A number below 2^53, or `random` [default: 0]
    #[arg(long, value_name = "N", help_heading = "Cases")]
    seed: Option<Seed>,
    /// A folder or a zip of NAME.in and NAME.out files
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
    /// With no reference, the answer is what most of the programs print
    #[arg(long, help_heading = "Cases")]
    vote: bool,
    /// Do not try saved failures first
    #[arg(long, help_heading = "Cases")]
    no_replay: bool,

    #[command(flatten)]
    pub problem: ProblemFlags,
    #[command(flatten)]
    running: RunningFlags,
    #[command(flatten)]
    failures: FailureFlags,
    #[command(flatten)]
    pub reports: ReportFlags,
}

impl JudgingFlags {
    pub fn roster(
        &self,
        candidates: &[PathBuf],
        adjust: impl FnOnce(&mut Options),
    ) -> Result<Roster> {
        let settings = flags::settings(
            &self.problem,
            &self.running,
            &self.failures,
            |config, options| {
                config.seed = self.seed.unwrap_or(config.seed);
                config.cases_dir = self.cases_dir.clone().or(config.cases_dir.take());
                options.quota.count = self.cases;
                (options.no_stored_cases, options.no_replay) =
                    (self.no_handcrafted, self.no_replay);
                (options.keep_going, options.hack) = (self.keep_going, self.hack);
                options.vote = self.vote;
                options.to_rerun = self.to_rerun();
                options.folder = FolderUse::to_stress(candidates);
                options.announce = self.reports.is_text_into_a_pipe();
                adjust(options);
            },
        )?;
        Roster::new(candidates, settings)
    }

    fn to_rerun(&self) -> Vec<String> {
        let valued = [
            ("--cases-dir", self.cases_dir.as_deref().map(as_argument)),
            ("--cases", self.cases.map(|count| count.to_string())),
        ];
        let pairs = valued
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        pairs
            .flatten()
            .chain(self.hack.then(|| "--hack".to_owned()))
            .collect()
    }
}

pub struct FixPolicy {
    /// For each candidate.
    pub allowance: Allowance,
    pub applies: bool,
    pub is_asked_for: bool,
    /// Unasked, a search follows only a failure that was not expected.
    pub is_by_default: bool,
}

/// Judges, searches for fixes and publishes. An interrupt during a search ends only that.
pub fn judge(
    roster: &Roster,
    choice: Option<&str>,
    policy: &FixPolicy,
    reports: &Reports,
) -> Result<Exit> {
    let choice = choice
        .map(|words| format!("Judging {words} "))
        .unwrap_or_default();
    if !(choice.is_empty() && roster.taken().is_empty()) {
        reports.say(format!("{choice}{}", roster.taken()).trim_end())?;
    }
    let (mut report, fixed) = roster.judge(&Sequel {
        fixing: (policy.is_asked_for || policy.is_by_default).then(|| FixRequest {
            allowance: policy.allowance,
            by_clock: Some(policy.allowance.start()).filter(|it| it.instant().is_some()),
            is_for_all: policy.is_asked_for,
        }),
        preview: &|report| reports.preview(report),
        update: &|result| reports.update(result),
    })?;
    let next_step =
        (roster.next_step(&report)).filter(|_| reports.is_for_people() && !policy.applies);
    let outcome = report.results.iter_mut().try_for_each(|result| {
        let note = match fixed.get(&result.candidate) {
            Some(source) if policy.applies => apply(source, result)?,
            Some(_) if next_step.is_none() => FixNote::HowToApply {
                candidate: result.candidate.clone().into(),
            },
            _ => return Ok(()),
        };
        result.notes.push(note.into());
        Ok(())
    });
    reports.show(&report)?;
    next_step.iter().try_for_each(|step| reports.say(step))?;
    let exit = reports.save(&report)?;
    outcome.map(|()| exit)
}

fn apply(source: &FixedSource, result: &CandidateResult) -> Result<FixNote> {
    let saved = (result.failure.as_ref()).and_then(|failure| failure.example.path.as_ref());
    let folder = saved.map(|input| PathBuf::from(input).with_file_name("")).ok_or_else(|| {
        let cause = "the edit was not written, since there is nowhere to keep the old text: choose a folder with --out";
        Error::Usage(cause.to_owned())
    })?;
    Ok(FixNote::Applied {
        line: result.fixes[0].line,
        backup: source.apply(&folder)?,
    })
}
