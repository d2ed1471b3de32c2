//! `judge validate`

use std::path::{Path, PathBuf};

use super::flags::ProblemFlags;
use super::{Exit, output};
use crate::app::{Provider, Session};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::problem::case_files;
use crate::units::counted;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Input files, or folders of NAME.in files
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
}

/// Reports every bad file, not only the first.
pub fn main(args: &Args) -> Result<Exit> {
    let settings = args.problem.settings(|_| {})?;
    let problem = &settings.config.problem;
    if settings.provider == Provider::Described
        && problem.validator.is_none()
        && problem.input_format.is_none()
    {
        if problem.reference.is_none() {
            return Err(Error::Usage("nothing can check this problem's cases: pass --validator, --input-format or --reference".to_owned()));
        }
        output::remark("With no --validator or --input-format, only the answers are checked.");
    }
    let session = Session::open(&settings)?;
    let mut files = Vec::new();
    for path in &args.inputs {
        if path.is_dir() {
            files.extend(case_files::inputs_in(path)?)
        } else {
            files.push(path.clone())
        }
    }

    let (mut exit, mut valid, mut answers) = (Exit::Success, 0, 0);
    for file in &files {
        interrupt::check()?;
        match check(file, &session) {
            Ok(answer_checked) => {
                (valid, answers) = (valid + 1, answers + usize::from(answer_checked))
            }
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => exit = exit.max(Exit::of_error(&error)),
        }
    }
    output::verbatim(&format!(
        "{valid} of {} valid; {} confirmed by the reference.\n",
        counted(files.len(), "input"),
        counted(answers, "answer")
    ))?;
    Ok(exit)
}

/// Whether there was a stored answer, and a reference quick enough to confirm it.
fn check(file: &Path, session: &Session<'_>) -> Result<bool> {
    let problem = &session.problem;
    if case_files::answer_beside(file).is_none() {
        return case_files::read_input(file, problem).map(|_| false);
    }
    let case = case_files::read(file, problem)?;
    Ok(problem.quick_answer(&case.input)?.is_some())
}
