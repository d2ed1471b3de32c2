//! What follows the first failure: does it repeat, how small can it be, what is the mistake.

use std::path::Path;
use std::time::Duration;

use super::attempt::Attempt;
use super::candidate::Candidate;
use super::case_loop::Failed;
use super::probe::{CandidateProbe, LONG_INPUT, LONGEST_REMEMBERED};
use super::{example, hints};
use crate::base::error::Result;
use crate::base::files::as_argument;
use crate::base::text;
use crate::base::units::Bytes;
use crate::exec::{Ending, Excess};
use crate::input::schedule::Patience;
use crate::input::shrink::Search;
use crate::input::shrink::{Observation, Stop};
use crate::language::{Syntax, symptoms};
use crate::model::Case;
use crate::model::Event;
use crate::model::Verdict;
use crate::model::{CandidateResult, Diagnosis, Example, Failure, ShrinkEffort};
use crate::problem::Evidence;

const LARGEST_SANITIZED: Bytes = Bytes::mib(1);
const DIAGNOSIS_RUNS: usize = 500;
const PASSES_REMEMBERED: u64 = 1000;
/// A failure is repeated this often if that is quick, and otherwise once.
const REPEATS: usize = 4;
/// The runs of a failure that are not the search's own: warm and fresh at first, the repeats,
/// with a file for its input, warm again, and the minimal input, in company and alone.
pub const CONFIRMING_RUNS: usize = 2 + REPEATS + 4;
const QUICK: Duration = Duration::from_millis(30);

/// None where warm runs misled the shrinker, and the candidate must be judged again.
pub fn investigate(candidate: &Candidate<'_>, failed: &Failed) -> Result<Option<CandidateResult>> {
    let judge = candidate.judge;
    let Failed { case, attempt, .. } = failed;
    let mut result = CandidateResult {
        cases_run: failed.turn + 1,
        ..candidate.result(attempt.verdict)
    };
    if let Some(generator) = &judge.problem.generator
        && attempt.verdict == Verdict::WrongAnswer
        && case.answer().trim().is_empty()
    {
        generator.check_reference(judge.cases.seed)?;
    }
    let mut flaky = !repeats(candidate, failed)?;
    let file_input = hints::redirect(candidate, failed)?;
    let (mut minimal, mut effort) = (None, None);

    if !flaky && judge.problem.takes_new_inputs() {
        let is_warm = fails_warm_too(candidate, failed)?;
        let mut probe = CandidateProbe::new(candidate, is_warm, failed);
        probe.remember(&case.input, attempt);
        if judge.shrink {
            // Now, so that Ctrl-C during a long search loses nothing. `record` reports any error.
            let _ = judge
                .bench
                .store
                .save(&candidate.program.path, "original", case);
            let (smallest, spent) = shrink(candidate, &mut probe, failed)?;
            let is_slow = attempt.verdict == Verdict::TimeLimit;
            // A time-out that stands is worth more than a smaller one that may not.
            if !is_slow || smallest.len() <= LONG_INPUT {
                minimal = confirm(candidate, failed, smallest)?;
            }
            if minimal.is_none() && is_warm {
                return Ok(None);
            }
            effort = Some(spent).filter(|_| minimal.is_some() || !is_slow);
            flaky = minimal.is_none() && !is_slow;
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
        result.line = line;
        result.notes.push(note);
    } else {
        result.notes.extend(symptoms::advice(
            &stderr,
            judge.bench.toolchains.machine().is_sandboxed(),
        ));
        result
            .notes
            .extend(hints::output([(case, attempt), (shown_case, shown)]));
        result.notes.extend(hints::leniency(
            judge.problem.evaluator_of(shown_case),
            [(case, attempt), (shown_case, shown)],
        ));
        result
            .notes
            .extend(candidate.note_on_hash_order(shown_case, shown)?);
    }
    let path = &candidate.program.path;
    let is_unexplained = matches!(shown.run.ending, Ending::Signalled(_))
        && shown.verdict == Verdict::RuntimeError
        && result.line.is_none();
    if is_unexplained && judge.shrink && !candidate.is_variant && Syntax::of(path).has_sanitizers()
    {
        // The verdict stands whatever becomes of this further build.
        let found = text::read(path, LARGEST_SANITIZED)
            .and_then(|source| judge.crash_line(path, &source, shown_case));
        result.suspects.extend(found.ok().flatten());
        result.line = result.suspects.first().map(|suspect| suspect.line);
    }
    if flaky {
        result.notes.push(hints::flaky(attempt.verdict).to_owned());
    }

    let whole = minimal
        .iter()
        .map(|(case, _)| case)
        .chain([&**case])
        .cloned()
        .collect();
    let original = save(candidate, "original", case, attempt, &mut result.notes);
    let minimal = minimal
        .map(|(case, attempt)| save(candidate, "minimal", &case, &attempt, &mut result.notes));
    let saved = &minimal.as_ref().unwrap_or(&original).path;
    let reproduce = saved
        .as_ref()
        .map(|saved| command_to_reproduce(candidate, saved));
    result.failure = Some(Failure {
        case: case.name.clone(),
        index: failed.index,
        example: original,
        flaky,
        minimal,
        shrink: effort,
        reproduce,
        exhibit,
        whole,
    });
    Ok(Some(result))
}

fn repeats(candidate: &Candidate<'_>, Failed { case, attempt, .. }: &Failed) -> Result<bool> {
    if attempt.verdict == Verdict::TimeLimit
        && attempt.run.time > candidate.program.limits().cpu * 3
    {
        return Ok(true);
    }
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
    let patience = if failed.case.expected.is_some() {
        Patience::Generous
    } else {
        Patience::Brief
    };
    let mut case = candidate
        .judge
        .problem
        .case_within(&failed.case.name, input, patience)?;
    case.group.clone_from(&failed.case.group);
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
            output: case.answer().to_owned(),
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
    crate::base::interrupt::check()?;
    Ok(diagnosis?.map(|diagnosis| Diagnosis {
        runs: spent,
        ..diagnosis
    }))
}

/// Saves the case, and cuts its texts to a report's size.
fn save(
    candidate: &Candidate<'_>,
    label: &str,
    case: &Case,
    attempt: &Attempt,
    notes: &mut Vec<String>,
) -> Example {
    let store = &candidate.judge.bench.store;
    if !store.keeps_failures {
        return example::of(candidate, case, attempt);
    }
    let saved = store.save(&candidate.program.path, label, case);
    let saved =
        saved.inspect_err(|error| notes.push(format!("The input could not be saved: {error}.")));
    Example {
        path: saved.ok().map(|path| path.display().to_string()),
        ..example::of(candidate, case, attempt)
    }
}

fn command_to_reproduce(candidate: &Candidate<'_>, input: &str) -> String {
    let files = [&candidate.program.path, Path::new(input)].map(as_argument);
    let words = files
        .iter()
        .chain(&candidate.judge.flags_to_repeat)
        .map(String::as_str);
    shlex::try_join(["judge", "shrink"].into_iter().chain(words)).unwrap_or_default()
}
