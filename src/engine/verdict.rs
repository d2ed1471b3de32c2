//! The one function that gives a verdict.

use std::sync::Arc;

use parking_lot::Mutex;

use super::attempt::Failed;
use super::case_loop::{CaseLoop, Outcome};
use super::counterexample::Counterexample;
use super::exploration::{Explorer, will_search};
use super::plan::{AfterFailure, Checks, Job, KeepGoing, Solution};
use super::record::Record;
use super::runner::{BuildKind, Runner};
use super::{hash_seeds, saved};
use crate::base::budget;
use crate::base::error::{Error, Result};
use crate::base::meter::Allowance;
use crate::exec::Engine;
use crate::language::{CompileFailure, symptoms};
use crate::model::note::{Note, ProblemNote, RunNote};
use crate::model::{CandidateResult, Case, Event, Verdict};

pub struct Judgement<'a> {
    pub result: CandidateResult,
    /// Where it failed on a case: the built solution, for further experiments, and that failure.
    pub failure: Option<(Runner<'a>, Counterexample)>,
    /// The plan's cutoff came first, so a pass is not one.
    pub is_unfinished: bool,
}

/// Builds the solution, runs the plan's cases and searches, and shrinks the first failure.
/// An error is the judge's fault or the problem's, never the solution's.
pub fn judge(job: Job<'_>, solution: Solution) -> Result<Judgement<'_>> {
    (job.observe)(Event::Building);
    let (path, is_the_file) = (solution.path.clone(), solution.edited.is_none());
    let mut result = CandidateResult::new(path.display().to_string(), Verdict::CompileError);
    result.problem.clone_from(&job.problem.name);
    let built = match Runner::as_planned(job, solution) {
        // Too large a source, say: the contestant's fault, as a compiler's refusal is.
        Err(Error::Usage(cause)) if std::fs::File::open(&path).is_ok() => {
            Err(CompileFailure::because(cause))
        }
        built => built?,
    };
    let mut judgement = match built {
        Ok(runner) => try_cases(runner, result)?,
        Err(failure) => not_compiled(job, failure, result),
    };

    let result = &mut judgement.result;
    let never_worked = result.verdict == Verdict::CompileError
        || (result.verdict == Verdict::RuntimeError && result.cases_run == 1);
    if never_worked && is_the_file {
        // A broken toolchain must not be held against the solution.
        let options = BuildKind::under(job.plan.checks).options(
            job.bench,
            &job.problem.limits,
            job.problem.defines,
            &path,
        );
        let self_test = || job.bench.toolchains.self_test(&path, &options);
        job.bench.cores.shared(self_test).0?;
    }
    (job.problem.scoring.iter()).for_each(|scoring| scoring.apply(result));
    result.notes.dedup();
    Ok(judgement)
}

fn not_compiled(job: Job<'_>, failure: CompileFailure, result: CandidateResult) -> Judgement<'_> {
    let mut notes = failure.notes;
    if notes.is_empty() {
        let is_sandboxed = job.bench.toolchains.machine().is_sandboxed();
        notes.extend(symptoms::advice(&failure.output, is_sandboxed));
    }
    Judgement {
        result: CandidateResult {
            message: failure.cause.map(Note::from),
            line: failure.line,
            compiler_output: Some(failure.output).filter(|output| !output.is_empty()),
            notes: notes.into_iter().map(Note::from).collect(),
            ..result
        },
        failure: None,
        is_unfinished: false,
    }
}

fn try_cases(mut runner: Runner<'_>, mut result: CandidateResult) -> Result<Judgement<'_>> {
    let (Job { plan, bench, .. }, built) = (runner.job, &runner.program.built);
    result
        .notes
        .extend(built.notes.iter().cloned().map(Note::from));
    if plan.checks == Checks::Strict && !built.is_sanitized() {
        result.notes.push(RunNote::SanitizeHadNoEffect.into());
    }
    let saved = saved::load(&runner, &mut result.notes)?;

    let mut seen_fresh = None;
    let (record, counterexample) = loop {
        let record = Mutex::default();
        let outcome = first_failure(&mut runner, &saved, seen_fresh, &record, &mut result)?;
        let disagreed_on;
        (disagreed_on, seen_fresh) = match outcome {
            Outcome::Passed { cases } => {
                (result.verdict, result.cases_run) = (Verdict::Accepted, cases);
                break (record.into_inner(), None);
            }
            Outcome::Failed(failed) => {
                check_answer(runner.job, &failed)?;
                match Counterexample::of(&runner, &failed)? {
                    Some(found) => break (record.into_inner(), Some(found)),
                    None => (None, Some(failed)),
                }
            }
            Outcome::Disagreed { case, failed_fresh } => (Some(case), failed_fresh),
        };
        runner.program.distrust_warm();
        (result.notes).push(RunNote::WarmAndFreshDisagreed(disagreed_on).into());
    };

    let engine = match bench.toolchains.machine().engine {
        Engine::Portable => "portable",
        _ if runner.program.trusts_warm() && record.ran_warm => "warm",
        _ => "fresh",
    };
    result.engine = Some(engine.to_owned());
    result.kept_going = plan.keep_going != KeepGoing::Never;
    let mut end = u64::MAX;
    if let Some(found) = &counterexample {
        let last_stored = record.stored.keys().last().filter(|_| result.kept_going);
        end = found.original.turn.max(last_stored.copied().unwrap_or(0)) + 1;
        result.cases_run = end;
        reject(&runner, found, &mut result)?;
    }
    record.write(end, &mut result);
    Ok(Judgement {
        result,
        is_unfinished: counterexample.is_none() && plan.is_cut_off(),
        failure: counterexample.map(|found| (runner, found)),
    })
}

/// The cases, then other hash seeds, then the searches.
fn first_failure(
    runner: &mut Runner<'_>,
    saved: &[Arc<Case>],
    seen_fresh: Option<Failed>,
    record: &Mutex<Record>,
    result: &mut CandidateResult,
) -> Result<Outcome> {
    let job @ Job { problem, plan, .. } = runner.job;
    let is_new = |case: &&Arc<Case>| plan.first.iter().all(|known| known.input != case.input);
    let replays: Vec<_> = (plan.first.iter().chain(saved.iter().filter(is_new)))
        .cloned()
        .collect();
    let by_clock = (plan.cases.quota.time).map(|time| Allowance::Clock(time).start());
    let by_work = Allowance::Work(budget::search::TIME).start();

    let case_loop = CaseLoop::new(runner, &replays, record);
    let share = if will_search(job) { 0.5 } else { 1.0 };
    let outcome = case_loop.run(seen_fresh, by_clock.as_ref().map(|it| it.share(share)))?;
    let (Outcome::Passed { cases }, false) = (&outcome, plan.is_cut_off()) else {
        return Ok(outcome);
    };
    let (cases, spent_on_cases) = (*cases, by_work.spent());

    let handpicked = case_loop.handpicked(cases)?;
    if let Some((turn, attempt, seeded)) = hash_seeds::fail_under_another(runner, &handpicked)? {
        case_loop.note(turn as u64, &handpicked[turn], &attempt);
        let failed = case_loop.failed(turn as u64, &handpicked[turn], attempt);
        *runner = seeded;
        return Ok(Outcome::Failed(failed));
    }
    if let Some(generator) = problem
        .generator
        .as_ref()
        .filter(|_| plan.cases.quota.count != Some(0))
    {
        generator.vouch(plan.cases.seed, plan.cases.quota.count)?;
    }

    let by_work = || Allowance::Work(budget::search::TIME.max(spent_on_cases)).start();
    let explored =
        Explorer { runner, record }.explore(saved, || by_clock.unwrap_or_else(by_work))?;
    result.notes.extend(explored.note.map(Note::from));
    result.cases_searched = explored.tried;
    let own_cases = cases - replays.len() as u64;
    let Some((case, attempt)) = explored.rejection else {
        result.notes.extend(doubt_about_pass(job, cases, own_cases));
        return Ok(outcome);
    };
    Ok(Outcome::Failed(Failed {
        turn: cases,
        index: plan.cases.in_all().unwrap_or(own_cases),
        case: Arc::new(case),
        attempt,
    }))
}

/// Of the cases that passed, `own_cases` are the plan's and the rest saved failures.
fn doubt_about_pass(
    Job { problem, plan, .. }: Job<'_>,
    passed: u64,
    own_cases: u64,
) -> Option<Note> {
    let turns = 0..own_cases.min(budget::cases::CHECKER_TRIALS);
    let first_cases = turns.filter_map(|turn| plan.cases.get(plan.cases.index_of(turn)).ok());
    if passed == 0 {
        Some(RunNote::ShardHasNoCases.into())
    } else if problem.interactor.is_none() && problem.evaluator.accepts_anything(first_cases) {
        Some(ProblemNote::CheckerAcceptsAnything.into())
    } else {
        let of = plan.cases.count().filter(|&due| own_cases < due)?;
        Some(
            RunNote::StoppedByClock {
                cases: own_cases,
                of,
            }
            .into(),
        )
    }
}

/// A reference that never prints must not reject a program that does.
fn check_answer(Job { problem, plan, .. }: Job<'_>, failed: &Failed) -> Result<()> {
    let is_blank = |case: &Case| case.answer().trim().is_empty();
    match &problem.generator {
        _ if failed.attempt.verdict != Verdict::WrongAnswer || !is_blank(&failed.case) => Ok(()),
        Some(generator) => generator.check_reference(plan.cases.seed, plan.cases.quota.count),
        None => match (&problem.reference, plan.cases.stored()) {
            (Some(reference), stored @ [_, _, ..]) if stored.iter().all(|case| is_blank(case)) => {
                reference.blame_for_silence(stored.len() as u64)
            }
            _ => Ok(()),
        },
    }
}

fn reject(runner: &Runner<'_>, found: &Counterexample, result: &mut CandidateResult) -> Result<()> {
    let (Job { problem, plan, .. }, Failed { case, attempt, .. }) = (runner.job, found.smallest());
    // With a checker there may be many right answers.
    if attempt.verdict == Verdict::WrongAnswer
        && plan.after_failure != AfterFailure::Stop
        && !problem.evaluator.is_a_program()
        && let Some(reference) = &problem.reference
    {
        reference.recheck(&case.input)?;
    }
    result.verdict = attempt.verdict;
    result.message = attempt.cause.clone().map(Note::from);
    if attempt.verdict == Verdict::RuntimeError {
        result.line = runner.program.built.names.blamed_line(&attempt.run.stderr);
    }
    result.failure = Some(found.record(runner, &mut result.notes));
    Ok(())
}
