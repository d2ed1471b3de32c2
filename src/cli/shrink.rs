//! `judge shrink`

use std::path::{Path, PathBuf};

use super::Exit;
use super::flags::{FailureFlags, ProblemFlags, ReportFlags, RunningFlags};
use super::output::Reports;
use super::workspace::{Settings, Workspace, read_input_text};
use crate::error::{Error, Result};
use crate::language::discover::discover;
use crate::model::Case;
use crate::model::Report;
use crate::trial::{Cases, Quota, case_files};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A source file or an executable
    candidate: PathBuf,
    /// The input; `-` for standard input
    input: PathBuf,
    /// The folder of cases that the input belongs to, for a problem that has no reference
    #[arg(long, value_name = "DIR", help_heading = "Another problem")]
    cases_dir: Option<PathBuf>,

    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    running: RunningFlags,
    #[command(flatten)]
    failures: FailureFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    let reports = Reports::reserve(&args.reports)?;
    let settings = Settings::new(&args.problem, &args.running, &args.failures, |config| {
        config.cases_dir = args.cases_dir.clone().or(config.cases_dir.take());
        config.expectations.clear();
    })?;
    let (text, source) = read_input_text(Some(&args.input), &settings)?;
    let report = Workspace::open(&settings).and_then(|workspace| {
        let problem = &*workspace.problem;
        let case = if problem.has_reference() && case_files::answer_beside(&source).is_none() {
            let input = problem
                .read_input(&text)
                .map_err(|error| error.about(&source))?;
            Case {
                name: source.display().to_string(),
                expected: problem.answer(&input)?,
                input,
            }
        } else {
            Case {
                name: source.display().to_string(),
                ..case_files::read(&source, problem, &workspace.checker)?
            }
        };
        judge_on(&settings, &workspace, &args.candidate, case)
    });
    reports.publish(&settings.report_or_unjudged(&[&args.candidate], report)?)
}

/// A run of one candidate on one case.
pub fn judge_on(
    settings: &Settings,
    workspace: &Workspace<'_>,
    candidate: &Path,
    case: Case,
) -> Result<Report> {
    if candidate.is_dir() {
        return Err(Error::in_file(
            candidate,
            "a folder, where one program is needed",
        ));
    }
    let found = discover(
        &[candidate.to_owned()],
        &settings.config.languages,
        &settings.reach(),
        &[],
    )?;
    let cases = Cases::new(
        &*workspace.problem,
        vec![case],
        settings.seed,
        Quota {
            count: Some(0),
            time: None,
        },
    );
    workspace.judge(&[candidate], &found.candidates, cases, false)
}
