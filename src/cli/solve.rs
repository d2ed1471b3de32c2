//! `judge solve`

use std::path::PathBuf;

use super::exit::Exit;
use super::flags::ProblemFlags;
use super::output;
use super::stdin::read_input_text;
use crate::app::{Provider, Session};
use crate::base::error::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct SolveArgs {
    /// The input [default: standard input]
    input: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
}

pub fn main(args: &SolveArgs) -> Result<Exit> {
    let settings = args.problem.settings(|_| {})?;
    if settings.provider == Provider::Described && settings.config.problem.reference.is_none() {
        return Err(Error::Usage(
            "this problem has no reference to solve it: pass --reference".to_owned(),
        ));
    }
    let (text, source) = read_input_text(args.input.as_deref(), &settings)?;
    let session = Session::open(&settings)?;
    let input = session
        .problem
        .validator
        .read_input(&text)
        .map_err(|error| error.about(&source))?;
    let reference = session.problem.reference.as_ref();
    let reference = reference
        .ok_or_else(|| Error::Usage("an interactive problem has no answers to give".to_owned()))?;
    output::verbatim(&reference.answer(&input)?)?;
    Ok(Exit::Success)
}
