//! Saved failures: written after a run, and tried first on the next one.

use std::path::Path;
use std::sync::Arc;

use super::attempt::Attempt;
use super::example;
use super::runner::Runner;
use crate::base::error::{Error, Result};
use crate::base::files::as_argument;
use crate::input::schedule::Patience;
use crate::model::note::{Note, RunNote};
use crate::model::{Case, Example};
use crate::problem::case_files::{self, StoredCase};
use crate::problem::store;

/// Answers are worked out again, so an edited file cannot reject a right program.
pub fn load(runner: &Runner<'_>, notes: &mut Vec<Note>) -> Result<Vec<Arc<Case>>> {
    let (problem, plan) = (runner.job.problem, runner.job.plan);
    let stores = plan.replay.iter().filter(|_| problem.takes_new_inputs());
    let mut cases: Vec<Arc<Case>> = Vec::new();
    for path in stores.flat_map(|store| store.newest_inputs(&runner.solution.path)) {
        let name = format!("saved/{}", path.file_stem().unwrap_or_default().display());
        // An input that was saved with no answer is one that the reference could not take.
        let patience = match StoredCase::of_input(&path).answer {
            Some(_) => Patience::Generous,
            None => Patience::Brief,
        };
        let case = case_files::read_input(&path, problem).and_then(|input| {
            // A stored case has its own answer, which no reference need be able to give.
            match plan.cases.stored().iter().find(|it| it.input == input) {
                Some(stored) => Ok(Case {
                    name,
                    ..Case::clone(stored)
                }),
                None => Ok(Case {
                    group: store::group_of(&path),
                    ..problem.case_within(name, input, patience)?
                }),
            }
        });
        match case {
            Ok(case) if cases.iter().any(|seen| seen.input == case.input) => {}
            Ok(case) => cases.push(Arc::new(case)),
            Err(Error::Usage(error)) => notes.push(RunNote::NotReplayed { error }.into()),
            Err(error) => return Err(error),
        }
    }
    Ok(cases)
}

/// Saves the case if the plan has a place for it, and cuts its texts to a report's size.
pub fn save(
    runner: &Runner<'_>,
    label: &str,
    case: &Case,
    attempt: &Attempt,
    notes: &mut Vec<Note>,
) -> Example {
    let mut example = example::of(runner.job.problem, case, attempt);
    if runner.garbage.is_some() {
        // It holds the sanitizer's report, which the finding has put into words.
        example.stderr.clear();
    }
    let store = runner.job.plan.save.as_ref();
    // What another build of the solution printed is not saved as an answer.
    let unanswered = runner.has_oracle().then(|| Case {
        expected: None,
        ..case.clone()
    });
    let case = unanswered.as_ref().unwrap_or(case);
    match store.map(|store| store.save(&runner.solution.path, label, case)) {
        Some(Ok(path)) => example.path = Some(path.display().to_string()),
        Some(Err(error)) => notes.push(
            RunNote::NotSaved {
                error: error.to_string(),
            }
            .into(),
        ),
        None => {}
    }
    example
}

pub fn command_to_reproduce(runner: &Runner<'_>, input: &str) -> String {
    let files = [&runner.solution.path, Path::new(input)].map(as_argument);
    let words = files.iter().chain(&runner.job.plan.flags_to_repeat);
    let words = ["judge", "shrink"]
        .into_iter()
        .chain(words.map(String::as_str));
    shlex::try_join(words).unwrap_or_default()
}
