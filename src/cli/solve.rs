//! `judge solve`

use std::path::PathBuf;

use super::flags::ProblemFlags;
use super::workspace::{Settings, Workspace, read_input_text};
use super::{Exit, output};
use crate::error::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The input [default: standard input]
    input: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    let settings = Settings::of_problem(&args.problem, |_| {})?;
    if settings.is_custom && settings.config.problem.reference.is_none() {
        return Err(Error::Usage(
            "this problem has no reference to solve it: pass --reference".to_owned(),
        ));
    }
    let (text, source) = read_input_text(args.input.as_deref(), &settings)?;
    let workspace = Workspace::open(&settings)?;
    let input = workspace
        .problem
        .read_input(&text)
        .map_err(|error| error.about(&source))?;
    output::verbatim(&workspace.problem.answer(&input)?)?;
    Ok(Exit::Success)
}
