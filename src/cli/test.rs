//! `judge test`

use std::path::{Path, PathBuf};

use super::exit::Exit;
use super::flags::{self, FailureFlags, ProblemFlags, ReportFlags, ReportFormat, RunningFlags};
use super::output::{self, Reports};
use super::watch;
use crate::app::{SampleRun, Settings};
use crate::base::error::{Error, Result};
use crate::problem::config::FILE_NAME;
use crate::problem::contest::newest_solution;
use crate::report::escape;

#[derive(Debug, clap::Args)]
pub struct TestArgs {
    /// A source file or an executable [default: this folder's newest solution]
    candidate: Option<PathBuf>,
    /// Run the samples again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Where the samples are [default: found]
    #[arg(long, value_name = "DIR")]
    cases_dir: Option<PathBuf>,

    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    running: RunningFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

pub fn main(args: &TestArgs) -> Result<Exit> {
    let reports = Reports::reserve(&args.reports)?;
    let test_once = || {
        let (run, choice) = args.plan()?;
        choice.iter().for_each(output::remark);
        let (report, next_step) = run.judge()?;
        let exit = reports.publish(&report)?;
        if let Some(step) = next_step.filter(|_| args.reports.format == ReportFormat::Human) {
            output::verbatim(&format!("\n{}\n", escape::text(&step.to_string())))?;
        }
        Ok(exit)
    };
    if args.watch {
        watch::repeat(|| Ok(args.plan()?.0.files()), test_once)
    } else {
        test_once()
    }
}

impl TestArgs {
    /// Also says which solution was taken, if none was named.
    fn plan(&self) -> Result<(SampleRun, Option<String>)> {
        let settings = self.settings()?;
        if let Some(candidate) = &self.candidate {
            return Ok((SampleRun::new(candidate, settings)?, None));
        }
        let config = &settings.config;
        let (candidate, count) = newest_solution(&config.languages, &config.problem.files())
            .ok_or_else(|| {
                Error::Usage(
                    "no solution in this folder: write one, or name it, as in `judge test a.cpp`"
                        .to_owned(),
                )
            })?;
        let why = if count == 1 {
            "the only solution here".to_owned()
        } else {
            format!("the newest of {count} solutions here")
        };
        let choice = format!("Testing {}, {why}.", candidate.display());
        Ok((SampleRun::new(&candidate, settings)?, Some(choice)))
    }

    /// A solution in a problem's folder is tested by that folder's settings, from anywhere.
    fn settings(&self) -> Result<Settings> {
        let mut problem = self.problem.clone();
        let beside = self
            .candidate
            .as_deref()
            .map(|candidate: &Path| candidate.with_file_name(FILE_NAME));
        problem.config = problem
            .config
            .or(beside.filter(|file| file.is_file() && file != Path::new(FILE_NAME)));
        flags::settings(
            &problem,
            &self.running,
            &FailureFlags::default(),
            |config, _| {
                config.cases_dir = self.cases_dir.clone().or(config.cases_dir.take());
                config.expectations.clear();
            },
        )
    }
}
