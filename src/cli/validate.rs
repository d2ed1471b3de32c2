//! `judge validate`

use std::path::PathBuf;

use super::exit::Exit;
use super::flags::ProblemFlags;
use super::output;
use crate::app::{Provider, Session};
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::text;
use crate::base::units::counted;
use crate::input::schedule::Patience;
use crate::problem::case_files::{self, StoredCase};

#[derive(Debug, clap::Args)]
pub struct ValidateArgs {
    /// Input files, or folders of NAME.in files
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
}

/// Reports every bad file, not only the first.
pub fn main(args: &ValidateArgs) -> Result<Exit> {
    let settings = args.problem.settings(|_| {})?;
    let problem = &settings.config.problem;
    if settings.provider == Provider::Described
        && problem.validators.is_empty()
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
            let listing = case_files::list(path)?;
            listing.note_on_unused().iter().for_each(output::remark);
            files.extend(listing.cases)
        } else {
            files.push(StoredCase::of_input(path))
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
            Err(error) => exit = exit.max(output::error(&error)),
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
fn check(stored: &StoredCase, session: &Session) -> Result<bool> {
    let problem = &session.problem;
    let input = match stored.answer {
        Some(_) => stored.read(problem)?.input,
        None => problem
            .validator
            .read_input(&text::plain_spaces(&text::read(
                &stored.input,
                problem.scale.largest_file,
            )?))
            .map_err(|error| error.about(&stored.input))?,
    };
    let mendings = case_files::mendings(
        &text::read_bytes(&stored.input, problem.scale.largest_file)?,
        &input,
    );
    if !mendings.is_empty() {
        output::remark(format!(
            "{}: valid once mended: {}. The file is unchanged, and a strict validator may refuse it as it is.",
            stored.input.display(),
            mendings.join(", ")
        ));
    }
    Ok(stored.answer.is_some() && problem.answer_within(&input, Patience::Brief)?.is_some())
}
