//! `judge trace`: one program on one input.

use std::path::{Path, PathBuf};

use super::session::Session;
use super::settings::{Provider, Settings};
use crate::base::error::{Error, Result};
use crate::base::files::as_argument;
use crate::engine::{Job, Solution};
use crate::explain::traced_run;
use crate::model::{Case, TracedRun};
use crate::problem::case_files::{self, StoredCase};

/// The newest minimal input that was saved for a program, or else its newest failing one.
pub fn last_failure(settings: &Settings, program: &Path) -> Result<PathBuf> {
    let saved = settings.store().newest_inputs(program);
    let is_minimal = |path: &&PathBuf| {
        path.file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with("minimal"))
    };
    saved.iter().take(2).find(is_minimal).or(saved.first()).cloned().ok_or_else(|| {
        let name = as_argument(program);
        Error::in_file(program, format!("no failing input of it is saved. Run `judge {name}` first, with the same flags, or name an input: `judge trace {name} INPUT`"))
    })
}

/// `text` is what the file `source` holds.
pub fn trace(settings: &Settings, program: &Path, text: &str, source: &Path) -> Result<TracedRun> {
    let found = settings.discover_one(program)?;
    let session = Session::open_for(settings, Some(program), &found.candidates)?;
    let stored = StoredCase::of_input(source);
    let case = match stored.answer {
        Some(_) => stored.read(&session.problem),
        None => case_files::mended_case(&stored.name, text, None, &session.problem)
            .map_err(|error| error.about(source)),
    };
    let mut problem = session.problem.clone();
    let case = match case {
        // With no problem in sight, any program can be traced on any input.
        Err(Error::Usage(_)) if settings.provider == Provider::BuiltIn => {
            problem.reference = None;
            Case::new("", text.to_owned(), None)
        }
        case => case?,
    };
    let plan = session.plan_for(Vec::new());
    traced_run(
        Job {
            problem: &problem,
            ..session.job(&plan, &|_| {})
        },
        &Solution::at(program),
        case,
    )
}
