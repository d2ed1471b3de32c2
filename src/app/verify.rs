//! Holds a package to its own claims: its tests are valid, and each submission gets its verdict.

use std::path::Path;

use super::session::Session;
use super::settings::Settings;
use super::time_limit;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::engine::{AfterFailure, Checks, KeepGoing, Plan, Quota};
use crate::model::note::{Note, ProblemNote, RunNote, Unmet};
use crate::model::{CandidateResult, Case, PassedOver, Report, Verdict};
use crate::problem::case_files;
use crate::problem::layout::{Package, Submission};

/// The report has a result for each submission that can be judged here.
pub fn verify(settings: &Settings, package: &Package) -> Result<Report> {
    let session = Session::open(settings)?;
    let (stored, mut faults) = validated_cases(&session, package)?;
    faults.extend(session.setbacks.iter().cloned().map(Note::from));
    let (mut due, mut passed_over) = (Vec::new(), Vec::new());
    for submission in &package.submissions {
        match submission.obstacle_on(&session.bench.toolchains) {
            None => due.push(submission),
            Some(reason) => passed_over.push(PassedOver {
                path: submission.path.display().to_string(),
                reason,
            }),
        }
    }
    let generated = session
        .problem
        .generator
        .as_ref()
        .map_or(0, |_| settings.config.generated);
    if stored.is_empty() && generated == 0 && faults.is_empty() {
        return Err(Error::in_file(&package.root.path, "it has no tests"));
    } else if due.is_empty() && session.problem.reference.is_none() {
        faults.push(ProblemNote::NoSubmissionJudged.into());
    }
    let own = &settings.config.problem;
    let has_validator = !own.validators.is_empty() || own.input_format.is_some();
    let validity = ProblemNote::Validated {
        tests: has_validator.then_some(stored.len()),
    };
    let (stored, scoring) = (session.those_that_count(stored), package.scoring.as_ref());
    let tests = stored.len() as u64
        + if package.generators_are_tests {
            generated
        } else {
            0
        };
    let on_the_tests = Plan {
        // The package's own judge has no checked build.
        checks: match settings.checks() {
            Checks::Weighed => Checks::Shown,
            other => other,
        },
        keep_going: KeepGoing::Always,
        ..session.plan_for(stored.clone())
    };

    // A wrong submission that its tests reject needs no shrinking, and no search.
    let (right, wrong): (Vec<&Submission>, Vec<_>) = due.iter().partition(|one| one.is_right());
    let plan = Plan {
        after_failure: AfterFailure::Confirm,
        save: None,
        ..on_the_tests.clone()
    };
    let first = session.judge(&paths(&wrong), &plan)?;
    interrupt::check()?;
    let (mut judged, mut searched) = (Vec::new(), right);
    for (submission, mut result) in wrong.into_iter().zip(first.results) {
        submission.hold(&mut result, scoring);
        match result.verdict == Verdict::Accepted && !result.as_expected() {
            true => searched.push(submission),
            false => judged.push(result),
        }
    }
    let wants_slow = |one: &&Submission| one.required() == [Verdict::TimeLimit];
    let (slow, others): (Vec<_>, Vec<_>) = searched.into_iter().partition(wants_slow);
    let mut report = Report {
        results: Vec::new(),
        ..first
    };
    for (submissions, hack) in [(others, false), (slow, true)] {
        let plan = Plan {
            cases: on_the_tests.cases.clone().with_quota(Quota::of(generated)),
            search: settings.config.generated > 0,
            hack,
            ..on_the_tests.clone()
        };
        let part = session.judge(&paths(&submissions), &plan)?;
        interrupt::check()?;
        for (submission, mut result) in submissions.into_iter().zip(part.results) {
            submission.hold(&mut result, scoring);
            offer_new_test(submission, &mut result, tests);
            judged.push(result);
        }
        report.notes = part.notes;
    }
    let place = |result: &CandidateResult| {
        (due.iter()).position(|one| one.path.display().to_string() == result.candidate)
    };
    judged.sort_by_cached_key(place);
    judged.iter_mut().for_each(name_killers);
    // The margins are to the package's own limit, and not to that of a flag.
    if let Some(rule) = package
        .derivation
        .filter(|_| settings.options.limits.time.is_none())
    {
        let (problem, bench) = (&session.problem, &session.bench);
        for (submission, result) in due.iter().zip(&judged) {
            let note =
                time_limit::margin_not_kept(rule, problem, bench, &stored, (submission, result))?;
            let about = |note| Note::About(result.candidate.clone(), Box::new(Note::from(note)));
            report.notes.extend(note.map(about));
        }
    }
    report.notes.push(validity.into());
    Ok(Report {
        results: judged,
        passed_over,
        faults,
        ..report
    })
}

fn paths<'a>(submissions: &[&'a Submission]) -> Vec<&'a Path> {
    submissions.iter().map(|one| one.path.as_path()).collect()
}

/// The package's own `tests` come first among the cases of a run.
fn offer_new_test(submission: &Submission, result: &mut CandidateResult, tests: u64) {
    let Some(failure) = result.failure.as_ref().filter(|it| it.index >= tests) else {
        return;
    };
    if let Some(path) = failure.smallest().path.clone() {
        result.notes.push(RunNote::NewTest { path }.into());
    }
    if !submission.is_right() {
        result.unmet = vec![Unmet::PassesEveryTest.into()];
    }
}

fn name_killers(result: &mut CandidateResult) {
    let killers = result
        .cases
        .iter()
        .filter(|case| case.verdict != Verdict::Accepted);
    let tests: Vec<_> = killers
        .map(|case| (case.name.clone(), case.verdict))
        .collect();
    if !tests.is_empty() {
        let of = result.cases.len();
        result.notes.push(RunNote::RejectedBy { tests, of }.into());
    }
}

/// The stored cases, and what is wrong with any of them.
fn validated_cases(session: &Session, package: &Package) -> Result<(Vec<Case>, Vec<Note>)> {
    let (problem, mut cases, mut faults) = (&session.problem, Vec::new(), Vec::new());
    if let Some(folder) = &session.settings.config.cases_dir {
        let listing = case_files::list(folder)?;
        faults.extend(listing.note_on_unused().map(Note::from));
        for stored in &listing.cases {
            match stored.read(problem) {
                Ok(case) => cases.push(case),
                Err(Error::Usage(cause)) => faults.push(cause.into()),
                Err(error) => return Err(error),
            }
        }
    } else if let Some(suite) = session.suite.as_ref().filter(|_| !package.tests.is_empty()) {
        cases = suite.cases(problem)?;
        faults.extend(suite.faults(problem, &cases)?.into_iter().map(Note::from));
    }
    Ok((cases, faults))
}
