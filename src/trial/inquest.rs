//! What follows the first failure: does it repeat, how small can it be, what is the mistake.

use std::time::Duration;

use super::assess::Attempt;
use super::lab::{LONGEST_REMEMBERED, Lab};
use super::subject::{Runner, Subject, Warmth};
use super::sweep::Failed;
use super::{Event, hints};
use crate::error::{Error, Result};
use crate::exec::{Ending, Excess};
use crate::model::Case;
use crate::model::Verdict;
use crate::model::{CandidateResult, Diagnosis, Example, Failure, ShrinkEffort};
use crate::problem::Evidence;
use crate::shrink::Search;
use crate::shrink::{Observation, Stop};
use crate::text;

const DIAGNOSIS_RUNS: usize = 500;
const PASSES_REMEMBERED: u64 = 1000;
/// A failure is repeated this often if that is quick, and otherwise once.
const REPEATS: usize = 4;
const QUICK: Duration = Duration::from_millis(30);
/// Of each text in a report. The saved files are whole.
const TEXT_KEPT: usize = 16 * 1024;
const STDERR_KEPT: usize = 4 * 1024;

/// None where warm runs misled the shrinker, and the candidate must be judged again.
pub fn hold(
    subject: &Subject<'_>,
    runner: &mut Runner<'_>,
    failed: &Failed,
    warmth: Warmth,
) -> Result<Option<CandidateResult>> {
    let trial = subject.trial;
    let Failed { case, attempt, .. } = failed;
    let mut result = CandidateResult {
        cases_run: failed.turn + 1,
        ..subject.result(attempt.verdict)
    };
    let mut flaky = !repeats(runner, failed)?;
    let file_input = hints::file_input(subject, runner, failed)?;
    let (mut minimal, mut effort) = (None, None);

    if !flaky && trial.problem.has_reference() {
        let warmth = if warmth == Warmth::Warm && fails_warm_too(runner, failed)? {
            Warmth::Warm
        } else {
            Warmth::Fresh
        };
        let mut lab = Lab::new(subject, runner, warmth, attempt);
        lab.remember(&case.input, attempt);
        if trial.shrink {
            // Now, so that Ctrl-C during a long search loses nothing. `record` reports any error.
            let _ = trial.store.save(subject.path, "original", case);
            let (smallest, spent) = shrink(subject, &mut lab, failed)?;
            effort = Some(spent);
            minimal = confirm(subject, lab.runner, failed, smallest)?;
            if minimal.is_none() && warmth == Warmth::Warm {
                return Ok(None);
            }
            flaky = minimal.is_none();
        }
        if !flaky && file_input.is_none() {
            let smallest = minimal.as_ref().map_or(&**case, |(case, _)| case);
            result.diagnosis = diagnose(subject, &mut lab, failed, &smallest.input)?;
        }
    }

    let (shown_case, shown) = minimal
        .as_ref()
        .map_or((&**case, attempt), |(case, attempt)| (case, attempt));
    if shown.verdict == Verdict::WrongAnswer {
        trial.problem.recheck_answer(&shown_case.input)?;
    }
    let stderr = subject.built.names.restore(&shown.run.stderr);
    result.message = shown
        .message
        .as_deref()
        .map(|message| subject.built.names.restore(message));
    result.line = subject
        .built
        .names
        .blamed_line(&stderr)
        .filter(|_| shown.verdict == Verdict::RuntimeError);
    if let Some((line, note)) = file_input {
        result.line = Some(line);
        result.notes.push(note);
    } else {
        result
            .notes
            .extend(hints::denial(&stderr, subject.setup.machine));
        result
            .notes
            .extend(hints::output([(case, attempt), (shown_case, shown)]));
        result
            .notes
            .extend(hints::rounding(trial.checker, shown_case, shown));
    }
    if flaky {
        result.notes.push(hints::flaky(attempt.verdict).to_owned());
    }

    let mut example = |label: &str, case: &Case, attempt: &Attempt| {
        record(subject, label, case, attempt, &mut result.notes)
    };
    let original = example("original", case, attempt);
    let minimal = minimal.map(|(case, attempt)| example("minimal", &case, &attempt));
    let saved = &minimal.as_ref().unwrap_or(&original).path;
    let reproduce = saved
        .as_ref()
        .map(|saved| (trial.reproduce)(subject.path, saved.as_ref()));
    result.failure = Some(Failure {
        case: case.name.clone(),
        index: failed.index,
        example: original,
        flaky,
        minimal,
        shrink: effort,
        reproduce,
    });
    Ok(Some(result))
}

fn repeats(runner: &mut Runner<'_>, Failed { case, attempt, .. }: &Failed) -> Result<bool> {
    let is_quick = attempt.run.time < QUICK && attempt.run.ending != Ending::Exceeded(Excess::Wall);
    for _ in 0..if is_quick { REPEATS } else { 1 } {
        // Being slow again in company is proof enough: the first time already stood.
        if runner
            .decide(case, || attempt.verdict != Verdict::TimeLimit)?
            .verdict
            != attempt.verdict
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A warm host is of no use for a limit, since it hands over to a fresh process before one.
fn fails_warm_too(runner: &mut Runner<'_>, Failed { case, attempt, .. }: &Failed) -> Result<bool> {
    Ok(matches!(
        attempt.verdict,
        Verdict::WrongAnswer | Verdict::RuntimeError
    ) && runner
        .warm(case)?
        .is_some_and(|warm| warm.fails_like(attempt) && warm.run.stdout == attempt.run.stdout))
}

fn shrink(
    subject: &Subject<'_>,
    lab: &mut Lab<'_, '_>,
    failed: &Failed,
) -> Result<(String, ShrinkEffort)> {
    let problem = subject.trial.problem;
    (subject.trial.observe)(Event::Shrinking(subject.place));
    let ((smallest, ended), runs) = lab.spend(problem.scale().shrink_runs, |lab| {
        let mut search = Search::new(
            lab,
            failed.case.input.clone(),
            problem.size(&failed.case.input),
        );
        let ended = problem.shrink(&mut search);
        (search.best().to_owned(), ended)
    });
    match ended {
        Err(Stop::Failed(error)) => Err(error),
        _ => Ok((
            smallest,
            ShrinkEffort {
                runs,
                budget_exhausted: ended.is_err(),
            },
        )),
    }
}

/// The smallest input, if a fresh process fails on it too.
fn confirm(
    subject: &Subject<'_>,
    runner: &mut Runner<'_>,
    failed: &Failed,
    input: String,
) -> Result<Option<(Case, Attempt)>> {
    if input == failed.case.input {
        return Ok(Some((Case::clone(&failed.case), failed.attempt.clone())));
    }
    let case = Case {
        name: failed.case.name.clone(),
        expected: subject.trial.problem.answer(&input)?,
        input,
    };
    let attempt = runner.decide(&case, || true)?;
    Ok(attempt
        .fails_like(&failed.attempt)
        .then_some((case, attempt)))
}

fn diagnose(
    subject: &Subject<'_>,
    lab: &mut Lab<'_, '_>,
    failed: &Failed,
    minimal: &str,
) -> Result<Option<Diagnosis>> {
    let trial = subject.trial;
    if !trial.problem.can_diagnose() {
        return Ok(None);
    }
    (trial.observe)(Event::Diagnosing(subject.place));
    // Every case before the failure passed: in this shard, or in another if this failure is the
    // one that a merge keeps. So shards reason from the same evidence as a whole run.
    let mut runs = Vec::new();
    for index in failed.index.saturating_sub(PASSES_REMEMBERED)..failed.index {
        let case = trial.cases.get(index)?;
        let passed = Observation {
            verdict: Verdict::Accepted,
            output: case.expected.clone(),
            same_failure: false,
        };
        runs.extend((case.input.len() <= LONGEST_REMEMBERED).then(|| (case.input.clone(), passed)));
    }
    runs.append(&mut lab.history);
    let (diagnosis, spent) = lab.spend(DIAGNOSIS_RUNS, |lab| {
        trial.problem.diagnose(
            &Evidence {
                minimal,
                runs: &runs,
            },
            lab,
        )
    });
    crate::interrupt::check()?;
    Ok(diagnosis?.map(|diagnosis| Diagnosis {
        runs: spent,
        ..diagnosis
    }))
}

/// Saves the case, and cuts its texts to a report's size.
fn record(
    subject: &Subject<'_>,
    label: &str,
    case: &Case,
    attempt: &Attempt,
    notes: &mut Vec<String>,
) -> Example {
    let output = String::from_utf8_lossy(&attempt.run.stdout);
    let saved = subject.trial.store.save(subject.path, label, case);
    let path = saved
        .inspect_err(|error: &Error| notes.push(format!("The input could not be saved: {error}.")))
        .ok();
    let (expected, actual) = round_first_difference(&case.expected, &output);
    Example {
        input: text::start_of(&case.input, TEXT_KEPT).to_owned(),
        truncated: [&case.input, &case.expected, &*output]
            .iter()
            .any(|text| text.len() > TEXT_KEPT),
        expected,
        actual,
        stderr: essence_of(&subject.built.names.restore(&attempt.run.stderr)),
        path: path.map(|path| path.display().to_string()),
        size: subject.trial.problem.size(&case.input),
    }
}

/// Long outputs often agree for pages, so what is kept starts shortly before they differ.
fn round_first_difference(expected: &str, actual: &str) -> (String, String) {
    let pairs = expected
        .split_ascii_whitespace()
        .zip(actual.split_ascii_whitespace());
    let same = pairs
        .take_while(|(expected, actual)| expected == actual)
        .count();
    let offset = |output: &str, token: usize| {
        let token = output.split_ascii_whitespace().nth(token);
        token.map_or(output.len(), |token| {
            token.as_ptr().addr() - output.as_ptr().addr()
        })
    };
    let is_far_in =
        expected.len().max(actual.len()) > TEXT_KEPT && offset(expected, same) > TEXT_KEPT / 2;
    let keep = |output: &str| {
        let (mark, start) = if is_far_in {
            ("…\n", offset(output, same.saturating_sub(8)))
        } else {
            ("", 0)
        };
        format!("{mark}{}", text::start_of(&output[start..], TEXT_KEPT))
    };
    (keep(expected), keep(actual))
}

/// The end of standard error, less the pages that follow a sanitizer's finding.
fn essence_of(stderr: &str) -> String {
    let end = stderr.find("\nShadow bytes around").unwrap_or(stderr.len());
    text::end_of(&stderr[..end], STDERR_KEPT).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_deep_in_a_long_output_is_kept() {
        let same = "7\n".repeat(50_000);
        let (expected, actual) = round_first_difference(
            &format!("{same}right\n{same}"),
            &format!("{same}wrong\n{same}"),
        );
        assert!(
            expected.contains("right") && actual.contains("wrong") && actual.len() < 2 * TEXT_KEPT
        );
    }
}
