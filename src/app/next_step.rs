//! The one thing to do after a run of a single program.

use std::path::Path;

use super::settings::{Provider, Settings};
use crate::base::files::{as_argument, lies_here};
use crate::language::{Syntax, compiled_text};
use crate::model::note::{NextAction, NextStep};
use crate::model::{CandidateResult, Verdict};
use crate::problem::contest::{Roles, name_for_role};
use crate::shark;

pub fn after_run(
    settings: &Settings,
    solution: &Path,
    result: &CandidateResult,
) -> Option<NextStep> {
    let problem = &settings.config.problem;
    // Only there would a new file be found by its name.
    let is_by_name =
        settings.provider == Provider::Described && settings.options.folder.solution().is_some();
    let named = |general| name_for_role(general, solution, &settings.config.languages);
    let mut flags = [&settings.options.to_repeat[..], &settings.options.to_rerun].concat();
    flags.extend((settings.seed != 0).then(|| format!("--seed={}", settings.seed)));
    let action = match result.verdict {
        _ if result.is_for_another_problem && !lies_here(solution) => {
            let here = Roles::find(None, &settings.config.languages);
            let named = here
                .all()
                .flat_map(|(role, file)| [format!("--{}", role.flag()), as_argument(file)]);
            let before = flags.len();
            flags.extend(named);
            if flags.len() > before {
                NextAction::Stress
            } else {
                NextAction::GoToItsFolder
            }
        }
        _ if result.is_for_another_problem => NextAction::Start(named("input.format")),
        _ if !result.fixes.is_empty() => NextAction::Apply,
        _ if !is_by_name => return None,
        _ if result.possible_verdict.is_some() && named("input.format").exists() => {
            flags.extend([
                "--input-format".to_owned(),
                as_argument(&named("input.format")),
            ]);
            NextAction::Stress
        }
        _ if result.possible_verdict.is_some() => NextAction::OwnTheFormat(named("input.format")),
        Verdict::Error | Verdict::CompileError => return None,
        _ if !problem.makes_inputs() => NextAction::Start(named("input.format")),
        _ if !problem.can_stress() && problem.checker.is_none() => NextAction::Start(named(
            match solution.extension().is_some_and(|it| it == "cpp") {
                true => "brute.cpp",
                false => "brute.py",
            },
        )),
        _ if result
            .failure
            .as_ref()
            .is_some_and(|it| it.smallest().path.is_some())
            && problem.interactor.is_none()
            && Syntax::of(solution)
                .grammar()
                .is_some_and(|it| it.tracing.is_some()) =>
        {
            flags.clone_from(&settings.options.to_repeat);
            NextAction::Trace
        }
        _ => return None,
    };
    Some(NextStep {
        action,
        solution: solution.to_owned(),
        flags,
    })
}

/// It fails on the first board for no known reason, and nothing in it is about the shark.
pub fn is_plainly_not_for_the_shark(solution: &Path, result: &CandidateResult) -> bool {
    let is_named = (result.diagnosis.iter()).any(|diagnosis| !diagnosis.mistakes.is_empty());
    let Some(failure) = (result.failure.as_ref()).filter(|_| result.cases_run == 1 && !is_named)
    else {
        return false;
    };
    match compiled_text(solution)
        .ok()
        .filter(|_| Syntax::of(solution).is_editable())
    {
        Some(source) => shark::is_foreign_source(&source),
        None => {
            result.verdict == Verdict::WrongAnswer
                && shark::is_foreign_output(&failure.example.actual)
        }
    }
}
