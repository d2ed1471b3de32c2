//! `judge trace`

use std::path::PathBuf;

use super::exit::Exit;
use super::flags::{self, FailureFlags, ProblemFlags, RunningFlags};
use super::output;
use super::stdin::read_input_text;
use crate::app::{self, FolderUse};
use crate::base::error::Result;
use crate::base::files::OutputFile;
use crate::report::{html, terminal};

#[derive(Debug, clap::Args)]
pub struct TraceArgs {
    /// A source file in C, C++, Java, Rust, Python or JavaScript
    #[arg(value_name = "PROGRAM")]
    candidate: PathBuf,
    /// The input; `-` for standard input [default: its last minimal one]
    input: Option<PathBuf>,
    /// Also write a page that steps through it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Where failing inputs were saved [default: judge-out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The folder of cases that the input belongs to, for a problem that has no reference
    #[arg(long, value_name = "DIR", help_heading = "Another problem")]
    cases_dir: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    running: RunningFlags,
}

pub fn main(args: &TraceArgs) -> Result<Exit> {
    let page = args
        .html
        .as_deref()
        .map(|path| OutputFile::reserve(path, html::KIND))
        .transpose()?;
    let failures = FailureFlags {
        no_shrink: true,
        out: args.out.clone(),
    };
    let settings = flags::settings(
        &args.problem,
        &args.running,
        &failures,
        |config, options| {
            options.folder = FolderUse::to_stress(std::slice::from_ref(&args.candidate));
            config.cases_dir = args.cases_dir.clone().or(config.cases_dir.take());
        },
    )?;
    settings.discover_one(&args.candidate)?;
    let input = args
        .input
        .clone()
        .map_or_else(|| app::last_failure(&settings, &args.candidate), Ok)?;
    let (text, source) = read_input_text(Some(&input), &settings)?;
    let run = app::trace(&settings, &args.candidate, &text, &source)?;
    output::print(&terminal::render_trace(&run, output::view()))?;
    if let Some(page) = page {
        page.write(&html::trace_page(&run)?)?;
    }
    Ok(Exit::Success)
}
