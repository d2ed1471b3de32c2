//! `judge shrink`

use std::path::PathBuf;

use super::exit::Exit;
use super::flags::{FailureFlags, ProblemFlags, ReportFlags, RunningFlags};
use super::output::Reports;
use super::stdin::read_input_text;
use crate::app::{FolderUse, Sequel, Session};
use crate::base::error::Result;

use crate::engine::Plan;
use crate::model::Case;
use crate::problem::case_files::{self, StoredCase};
use crate::problem::store;

#[derive(Debug, clap::Args)]
pub struct ShrinkArgs {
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

pub fn main(args: &ShrinkArgs) -> Result<Exit> {
    let reports = Reports::reserve(&args.reports)?;
    let settings = super::flags::settings(
        &args.problem,
        &args.running,
        &args.failures,
        |config, options| {
            options.folder = FolderUse::to_stress(std::slice::from_ref(&args.candidate));
            config.cases_dir = args.cases_dir.clone().or(config.cases_dir.take());
            config.expectations.clear();
        },
    )?;
    let (text, source) = read_input_text(Some(&args.input), &settings)?;
    let found = settings.discover_one(&args.candidate)?;
    let report = Session::open_for(&settings, Some(&args.candidate), &found.candidates).and_then(
        |session| {
            let problem = &session.problem;
            let stored = StoredCase::of_input(&source);
            let case = match stored.answer {
                Some(_) => stored.read(problem)?,
                None => case_files::mended_case(&stored.name, &text, None, problem)
                    .map_err(|error| error.about(&source))?,
            };
            let case = Case {
                group: store::group_of(&source),
                ..case
            };
            let plan = match problem.unread.is_empty() {
                true => session.plan_for(vec![case]),
                // Nothing vouches for this input, as the statement does for a sample.
                false => Plan {
                    first: vec![case.into()],
                    ..session.plan_for(Vec::new())
                },
            };
            let mut report = session.judge(&[&args.candidate], &plan)?;
            reports.preview(&report)?;
            let sequel = Sequel {
                fixing: None,
                preview: &|_| Ok(()),
                update: &|result| reports.update(result),
            };
            report
                .results
                .iter_mut()
                .for_each(|result| drop(sequel.follow(&session, &plan, &args.candidate, result)));
            Ok(report)
        },
    );
    reports.publish(&settings.report_or_unjudged(&[&args.candidate], report)?)
}
