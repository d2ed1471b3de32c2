//! `judge test`

use std::path::{Path, PathBuf};

use super::exit::Exit;
use super::flags::{self, FailureFlags, ProblemFlags, ReportFlags, ReportFormat, RunningFlags};
use super::output::{self, Reports};
use super::watch;
use crate::app::{FolderUse, SampleRun, Settings};
use crate::base::error::Result;
use crate::base::files::lies_here;
use crate::problem::config::FILE_NAME;

use crate::report::escape;

#[derive(Debug, clap::Args)]
pub struct TestArgs {
    /// A source file or an executable [default: this folder's newest solution]
    #[arg(value_name = "PROGRAM")]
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
        let (candidate, choice) = match &self.candidate {
            Some(named) => (named.clone(), None),
            None => (self.problem.newest_solution())
                .map(|(it, words)| (it, Some(format!("Testing {words}"))))?,
        };
        Ok((
            SampleRun::new(&candidate, self.settings(&candidate)?)?,
            choice,
        ))
    }

    /// A solution in a problem's folder is tested by that folder's settings, from anywhere.
    fn settings(&self, candidate: &Path) -> Result<Settings> {
        let mut problem = self.problem.clone();
        let beside = Some(candidate.with_file_name(FILE_NAME));
        problem.config = problem
            .config
            .or(beside.filter(|file| file.is_file() && !lies_here(file)));
        flags::settings(
            &problem,
            &self.running,
            &FailureFlags::default(),
            |config, options| {
                options.folder = FolderUse::to_sample(candidate);
                config.cases_dir = self.cases_dir.clone().or(config.cases_dir.take());
                config.expectations.clear();
            },
        )
    }
}
