//! `judge verify`

use std::path::PathBuf;

use super::exit::Exit;
use super::flags::{self, FailureFlags, ProblemFlags, ReportFlags, ReportFormat, RunningFlags};
use super::output::{self, Reports};
use crate::app;
use crate::base::error::{Error, Result};
use crate::problem::config::Seed;
use crate::report::kills;

#[derive(Debug, clap::Args)]
#[command(mut_arg("package", |flag| flag.hide(true)), mut_arg("library", |flag| flag.hide(true)))]
pub struct VerifyArgs {
    /// A folder in the layout of Kattis, Polygon or testcase.ac, or with a harness.toml
    #[arg(value_name = "PACKAGE", conflicts_with_all = ["package", "library"])]
    folder: PathBuf,
    /// How many cases to generate; with 0, only the stored tests are run [default: 1000]
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// A number below 2^53, or `random` [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,

    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    running: RunningFlags,
    #[command(flatten)]
    failures: FailureFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

pub fn main(args: &VerifyArgs) -> Result<Exit> {
    let reports = Reports::reserve(&args.reports)?;
    let mut problem = args.problem.clone();
    problem.package = Some(args.folder.clone());
    let mut settings = flags::settings(&problem, &args.running, &args.failures, |config, _| {
        config.seed = args.seed.unwrap_or(config.seed);
        config.expectations.clear();
    })?;
    settings.config.generated = args.cases.unwrap_or(settings.config.generated);
    let package = settings.package.as_ref();
    let package = package.ok_or_else(|| Error::in_file(&args.folder, "not a package"))?;
    let report = app::verify(&settings, package)?;
    if args.reports.format == ReportFormat::Human {
        output::verbatim(&kills::table(&report))?;
    }
    reports.publish(&report)
}
