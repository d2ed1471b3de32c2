//! Holds a package to its own claims: its tests are valid, and each submission gets its verdict.

use std::path::Path;

use super::{Session, Settings};
use crate::base::error::{Error, Result};
use crate::base::units::counted;
use crate::engine::{Cases, Quota};
use crate::model::{CandidateResult, Case, PassedOver, Report, Verdict};
use crate::problem::case_files;
use crate::problem::layout::{Package, Submission};
use crate::problem::store::Store;

/// The report has a result for each submission that can be judged here.
pub fn verify(settings: &Settings, package: &Package) -> Result<Report> {
    let session = Session::open(settings)?;
    let (stored, mut faults) = session.validated_cases(package)?;
    faults.extend_from_slice(&session.setbacks);
    let (mut due, mut passed_over) = (Vec::new(), Vec::new());
    for submission in &package.submissions {
        match session.obstacle_to(submission) {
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
        faults
            .push("No submission could be judged, so nothing vouches for the answers.".to_owned());
    }
    let validity = match &settings.config.problem {
        own if own.validators.is_empty() && own.input_format.is_none() => {
            "No validator could be run, so the inputs were not checked.".to_owned()
        }
        _ => format!(
            "{} went through the validators.",
            counted(stored.len(), "test")
        ),
    };

    // A wrong submission that its tests reject needs no shrinking, and no search.
    let (right, wrong): (Vec<&Submission>, Vec<_>) = due.iter().partition(|one| one.is_right());
    let cases = |count| {
        let quota = Quota {
            count: Some(count),
            time: None,
        };
        Cases::new(&session.problem, stored.clone(), settings.seed, quota)
    };
    let first = session.judge(&paths(&wrong), &[], cases(0), |judge| {
        (judge.keep_going, judge.shrink) = (true, false);
        judge.bench.store = Store::nowhere();
    })?;
    crate::base::interrupt::check()?;
    let (mut judged, mut searched) = (Vec::new(), right);
    for (submission, mut result) in wrong.into_iter().zip(first.results) {
        submission.hold(&mut result);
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
        let part = session.judge(&paths(&submissions), &[], cases(generated), |judge| {
            (judge.keep_going, judge.hack) = (true, hack);
            judge.mutates_stored_cases = settings.config.generated > 0;
        })?;
        crate::base::interrupt::check()?;
        let tests = stored.len() as u64
            + if package.generators_are_tests {
                generated
            } else {
                0
            };
        for (submission, mut result) in submissions.into_iter().zip(part.results) {
            submission.hold(&mut result);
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
    report.notes.push(validity);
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
    if let Some(path) = &failure.smallest().path {
        let note = format!(
            "No test of the package rejects it. As a new test, add {path}, and the answer beside it."
        );
        result.notes.push(note);
    }
    if !submission.is_right() {
        result.unmet = vec!["It passes every test, though it is wrong on this input.".to_owned()];
    }
}

fn name_killers(result: &mut CandidateResult) {
    result.notes.extend(crate::report::kills::of(result));
}

impl Session<'_> {
    /// The stored cases, and what is wrong with any of them.
    fn validated_cases(&self, package: &Package) -> Result<(Vec<Case>, Vec<String>)> {
        let (mut cases, mut faults) = (Vec::new(), Vec::new());
        if let Some(folder) = &self.settings.config.cases_dir {
            let listing = case_files::list(folder)?;
            faults.extend(listing.note_on_unused());
            for stored in &listing.cases {
                match stored.read(&self.problem) {
                    Ok(case) => cases.push(case),
                    Err(Error::Usage(cause)) => faults.push(cause),
                    Err(error) => return Err(error),
                }
            }
        } else if let Some(suite) = self.suite.as_ref().filter(|_| !package.tests.is_empty()) {
            cases = suite.cases(&self.problem)?;
            faults = suite.faults(&self.problem, &cases)?;
        }
        Ok((cases, faults))
    }
}
