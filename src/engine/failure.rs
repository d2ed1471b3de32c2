//! What follows the first failure: does it repeat, how small can it be, what is the mistake.

use std::time::Duration;

use super::attempt::Attempt;
use super::candidate::Candidate;
use super::case_loop::Failed;
use super::hints;
use super::probe::{CandidateProbe, LONGEST_REMEMBERED};
use crate::error::{Error, Result};
use crate::exec::{Ending, Excess};
use crate::model::Case;
use crate::model::Event;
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
/// The runs of a failure that are not the search's own: warm and fresh at first, the repeats,
/// with a file for its input, warm again, and the minimal input, in company and alone.
pub const CONFIRMING_RUNS: usize = 2 + REPEATS + 4;
const QUICK: Duration = Duration::from_millis(30);
/// Of each text in a report. The saved files are whole.
const TEXT_KEPT: usize = 16 * 1024;
const STDERR_KEPT: usize = 4 * 1024;

/// None where warm runs misled the shrinker, and the candidate must be judged again.
pub fn investigate(candidate: &Candidate<'_>, failed: &Failed) -> Result<Option<CandidateResult>> {
    let judge = candidate.judge;
    let Failed { case, attempt, .. } = failed;
    let mut result = CandidateResult {
        cases_run: failed.turn + 1,
        ..candidate.result(attempt.verdict)
    };
    let mut flaky = !repeats(candidate, failed)?;
    let file_input = hints::file_input(candidate, failed)?;
    let (mut minimal, mut effort) = (None, None);

    if !flaky && judge.problem.judges_new_inputs() {
        let is_warm = fails_warm_too(candidate, failed)?;
        let mut probe = CandidateProbe::new(candidate, is_warm, attempt);
        probe.remember(&case.input, attempt);
        if judge.shrink {
            // Now, so that Ctrl-C during a long search loses nothing. `record` reports any error.
            let _ = judge
                .bench
                .store
                .save(&candidate.program.path, "original", case);
            let (smallest, spent) = shrink(candidate, &mut probe, failed)?;
            effort = Some(spent);
            minimal = confirm(candidate, failed, smallest)?;
            if minimal.is_none() && is_warm {
                return Ok(None);
            }
            flaky = minimal.is_none();
        }
        if !flaky && file_input.is_none() {
            let smallest = minimal.as_ref().map_or(&**case, |(case, _)| case);
            result.diagnosis = diagnose(candidate, &mut probe, failed, &smallest.input)?;
        }
    }

    let (shown_case, shown) = minimal
        .as_ref()
        .map_or((&**case, attempt), |(case, attempt)| (case, attempt));
    // With a checker there may be many right answers.
    if shown.verdict == Verdict::WrongAnswer
        && !judge.problem.evaluator.is_a_program()
        && let Some(reference) = &judge.problem.reference
    {
        reference.recheck(&shown_case.input)?;
    }
    let exhibit = judge
        .problem
        .explainer
        .as_ref()
        .and_then(|explainer| explainer.exhibit(&shown_case.input, result.diagnosis.as_ref()));
    let stderr = candidate.program.built.names.restore(&shown.run.stderr);
    result.message = shown
        .message
        .as_deref()
        .map(|message| candidate.program.built.names.restore(message));
    result.line = candidate
        .program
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
            .extend(hints::denial(&stderr, judge.bench.toolchains.machine()));
        result
            .notes
            .extend(hints::output([(case, attempt), (shown_case, shown)]));
        result
            .notes
            .extend(hints::rounding(&judge.problem.evaluator, shown_case, shown));
    }
    if flaky {
        result.notes.push(hints::flaky(attempt.verdict).to_owned());
    }

    let mut example = |label: &str, case: &Case, attempt: &Attempt| {
        record(candidate, label, case, attempt, &mut result.notes)
    };
    let original = example("original", case, attempt);
    let minimal = minimal.map(|(case, attempt)| example("minimal", &case, &attempt));
    let saved = &minimal.as_ref().unwrap_or(&original).path;
    let reproduce = saved
        .as_ref()
        .map(|saved| (judge.reproduce)(&candidate.program.path, saved.as_ref()));
    result.failure = Some(Failure {
        case: case.name.clone(),
        index: failed.index,
        example: original,
        flaky,
        minimal,
        shrink: effort,
        reproduce,
        exhibit,
    });
    Ok(Some(result))
}

fn repeats(candidate: &Candidate<'_>, Failed { case, attempt, .. }: &Failed) -> Result<bool> {
    let is_quick = attempt.run.time < QUICK && attempt.run.ending != Ending::Exceeded(Excess::Wall);
    for _ in 0..if is_quick { REPEATS } else { 1 } {
        // Being slow again in company is proof enough: the first time already stood.
        if candidate
            .fresh(case, || attempt.verdict != Verdict::TimeLimit)?
            .verdict
            != attempt.verdict
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A warm host is of no use for a limit, since it hands over to a fresh process before one.
fn fails_warm_too(
    candidate: &Candidate<'_>,
    Failed { case, attempt, .. }: &Failed,
) -> Result<bool> {
    Ok(matches!(
        attempt.verdict,
        Verdict::WrongAnswer | Verdict::RuntimeError
    ) && candidate
        .warm(case)?
        .is_some_and(|warm| warm.fails_like(attempt) && warm.run.stdout == attempt.run.stdout))
}

fn shrink(
    candidate: &Candidate<'_>,
    probe: &mut CandidateProbe<'_>,
    failed: &Failed,
) -> Result<(String, ShrinkEffort)> {
    let problem = candidate.judge.problem;
    (candidate.judge.observe)(Event::Shrinking(candidate.place));
    let ((smallest, ended), runs) =
        probe.spend(problem.scale.shrink_runs - CONFIRMING_RUNS, |probe| {
            let mut search = Search::new(
                probe,
                failed.case.input.clone(),
                problem.shrinker.size(&failed.case.input),
            );
            let ended = problem.shrinker.shrink(&mut search);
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
    candidate: &Candidate<'_>,

    failed: &Failed,
    input: String,
) -> Result<Option<(Case, Attempt)>> {
    if input == failed.case.input {
        return Ok(Some((Case::clone(&failed.case), failed.attempt.clone())));
    }
    let case = candidate.judge.problem.case(&failed.case.name, input)?;
    let attempt = candidate.fresh(&case, || true)?;
    Ok(attempt
        .fails_like(&failed.attempt)
        .then_some((case, attempt)))
}

fn diagnose(
    candidate: &Candidate<'_>,
    probe: &mut CandidateProbe<'_>,
    failed: &Failed,
    minimal: &str,
) -> Result<Option<Diagnosis>> {
    let judge = candidate.judge;
    let Some(explainer) = &judge.problem.explainer else {
        return Ok(None);
    };
    (judge.observe)(Event::Diagnosing(candidate.place));
    // Every case before the failure passed: in this shard, or in another if this failure is the
    // one that a merge keeps. So shards reason from the same evidence as a whole run.
    let mut runs = Vec::new();
    for index in failed.index.saturating_sub(PASSES_REMEMBERED)..failed.index {
        let case = judge.cases.get(index)?;
        let passed = Observation {
            verdict: Verdict::Accepted,
            output: case.expected.clone(),
            same_failure: false,
        };
        runs.extend((case.input.len() <= LONGEST_REMEMBERED).then(|| (case.input.clone(), passed)));
    }
    runs.append(&mut probe.history);
    let (diagnosis, spent) = probe.spend(DIAGNOSIS_RUNS, |probe| {
        explainer.diagnose(
            &Evidence {
                minimal,
                runs: &runs,
            },
            probe,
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
    candidate: &Candidate<'_>,
    label: &str,
    case: &Case,
    attempt: &Attempt,
    notes: &mut Vec<String>,
) -> Example {
    let output = String::from_utf8_lossy(&attempt.run.stdout);
    let saved = candidate
        .judge
        .bench
        .store
        .save(&candidate.program.path, label, case);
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
        stderr: essence_of(&candidate.program.built.names.restore(&attempt.run.stderr)),
        path: path.map(|path| path.display().to_string()),
        size: candidate.judge.problem.shrinker.size(&case.input),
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
