//! What follows the first failure: does it repeat, and how small can its input be?

use std::sync::Arc;
use std::time::Duration;

use super::attempt::{Attempt, Failed};
use super::experiments::Experiments;
use super::plan::AfterFailure;
use super::runner::{Runner, Variation};
use super::saved;
use crate::base::budget::failure::{CONFIRMING_RUNS, REPEATS};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::exec::{Ending, Excess};
use crate::input::schedule::Patience;
use crate::input::shrink::{Search, Stop};
use crate::language::Checking;
use crate::language::program::{Manner, Process};
use crate::model::note::{Note, RunNote};
use crate::model::{Case, Event, Failure, ShrinkEffort, Verdict};
use crate::problem::limits::LONG_INPUT;

/// A failure that takes less is cheap enough to repeat several times.
const QUICK: Duration = Duration::from_millis(30);

pub struct Counterexample {
    pub original: Failed,
    /// Confirmed in a fresh process.
    pub minimal: Option<Failed>,
    pub is_flaky: bool,
    effort: Option<ShrinkEffort>,
    /// None where the solution cannot be tried on other inputs.
    pub experiments: Option<Experiments>,
}

impl Counterexample {
    /// None where warm runs misled the shrinker, and the solution must be judged again.
    pub(super) fn of(runner: &Runner<'_>, failed: &Failed) -> Result<Option<Self>> {
        match Self::by(runner, failed, Process::Warm)? {
            // No verdict has rested on these warm runs, so only the shrinking is done again.
            None if !runner.is_plain() => Self::by(runner, failed, Process::Fresh),
            found => Ok(found),
        }
    }

    fn by(runner: &Runner<'_>, failed: &Failed, at_best: Process) -> Result<Option<Self>> {
        let (problem, plan) = (runner.job.problem, runner.job.plan);
        let mut found = Self {
            original: failed.clone(),
            minimal: None,
            is_flaky: false,
            effort: None,
            experiments: None,
        };
        if plan.after_failure == AfterFailure::Stop {
            return Ok(Some(found));
        }
        let repeated = interrupt::until(plan.cutoffs.repeating, || repeats(runner, failed))?;
        found.is_flaky = repeated == Some(false);
        // A sample is valid for certain, and what is shrunk from it would not be.
        let is_best_as_it_is =
            !problem.unread.is_empty() && !runner.job.may_be_invalid(&failed.case);
        if found.is_flaky || is_best_as_it_is || !problem.takes_new_inputs() {
            return Ok(Some(found));
        }
        let process = match at_best {
            Process::Warm => cheapest_process(runner, failed)?,
            Process::Fresh => Process::Fresh,
        };
        let mut experiments = Experiments::new(runner, failed, process);
        if plan.after_failure == AfterFailure::Shrink {
            // Now, so that Ctrl-C during a long search loses nothing. The final save reports errors.
            saved::save(
                runner,
                "original",
                &failed.case,
                &failed.attempt,
                &mut Vec::new(),
            );
            let (smallest, effort) = shrink(runner, &mut experiments, failed)?;
            let is_slow = failed.attempt.verdict == Verdict::TimeLimit;
            // A time-out that stands is worth more than a smaller one that may not.
            if !is_slow || smallest.len() <= LONG_INPUT {
                found.minimal = confirm(runner, failed, smallest)?;
            }
            if found.minimal.is_none() && experiments.process == Process::Warm {
                return Ok(None);
            }
            found.effort = Some(effort).filter(|_| found.minimal.is_some() || !is_slow);
            found.is_flaky = found.minimal.is_none() && !is_slow;
        }
        found.experiments = Some(experiments).filter(|_| !found.is_flaky);
        Ok(Some(found))
    }

    /// The failure that reports lead with.
    pub fn smallest(&self) -> &Failed {
        self.minimal.as_ref().unwrap_or(&self.original)
    }

    /// Saves its inputs, and puts it as a report has it.
    pub(super) fn record(&self, runner: &Runner<'_>, notes: &mut Vec<Note>) -> Failure {
        let verdict = self.original.attempt.verdict;
        notes.extend(self.is_flaky.then(|| RunNote::Flaky(verdict).into()));
        let mut save =
            |label, it: &Failed| saved::save(runner, label, &it.case, &it.attempt, notes);
        let example = save("original", &self.original);
        let minimal = self.minimal.as_ref().map(|it| save("minimal", it));
        let path = minimal.as_ref().unwrap_or(&example).path.as_deref();
        let whole = self.minimal.iter().chain([&self.original]);
        Failure {
            case: self.original.case.name.clone(),
            index: self.original.index,
            reproduce: path.map(|path| saved::command_to_reproduce(runner, path)),
            example,
            flaky: self.is_flaky,
            minimal,
            shrink: self.effort,
            exhibit: None,
            exposure: runner.exposure(),
            nearby: Vec::new(),
            whole: whole.map(|it| Arc::clone(&it.case)).collect(),
        }
    }
}

fn repeats(runner: &Runner<'_>, Failed { case, attempt, .. }: &Failed) -> Result<bool> {
    let Attempt { verdict, run, .. } = attempt;
    let is_slow = *verdict == Verdict::TimeLimit;
    if is_slow && run.time > runner.program.limits().cpu * 3 {
        return Ok(true);
    }
    let is_quick = run.time < QUICK && run.ending != Ending::Exceeded(Excess::Wall);
    let differs = |_| {
        // The first time-out stood when it was run alone, so a second one need not be.
        let manner = Manner {
            is_decisive: &|| !is_slow,
            ..Manner::decisive()
        };
        Ok(runner.run(case, manner, Variation::default())?.verdict != *verdict)
    };
    let (cores, runs) = (&runner.job.bench.cores, if is_quick { REPEATS } else { 1 });
    Ok(!cores.map_until(0..runs, differs, |&it| it)?.contains(&true))
}

/// A warm host is of no use for a limit, since it hands over to a fresh process before one.
fn cheapest_process(runner: &Runner<'_>, Failed { case, attempt, .. }: &Failed) -> Result<Process> {
    if matches!(
        attempt.verdict,
        Verdict::WrongAnswer | Verdict::RuntimeError
    ) && (runner.is_plain() || runner.syntax.checking() == Checking::Everything)
        && runner.program.trusts_warm()
        && attempt.transcript.is_none()
    {
        let warm = runner.run(case, Manner::experiment(Process::Warm), Variation::terse())?;
        if warm.fails_like(attempt) && warm.run.stdout == attempt.run.stdout {
            return Ok(warm.process);
        }
    }
    Ok(Process::Fresh)
}

fn shrink(
    runner: &Runner<'_>,
    experiments: &mut Experiments,
    failed: &Failed,
) -> Result<(String, ShrinkEffort)> {
    let (problem, input) = (runner.job.problem, &failed.case.input);
    (runner.job.observe)(Event::Shrinking);
    let budget = problem.scale.shrink_runs - CONFIRMING_RUNS;
    let ((smallest, ended), runs) = experiments.spend(runner, budget, |probe| {
        let mut search = Search::new(probe, input.clone(), problem.shrinker.size(input));
        let in_time = interrupt::until(runner.job.plan.cutoffs.shrinking, || {
            match problem.shrinker.shrink(&mut search) {
                Err(Stop::Failed(error)) => Err(error),
                ended => Ok(ended.is_ok()),
            }
        });
        (search.best().to_owned(), in_time)
    });
    let budget_exhausted = ended? != Some(true);
    Ok((
        smallest,
        ShrinkEffort {
            runs,
            budget_exhausted,
        },
    ))
}

/// The smallest input, if a fresh process fails on it too.
fn confirm(runner: &Runner<'_>, failed: &Failed, input: String) -> Result<Option<Failed>> {
    if input == failed.case.input {
        return Ok(Some(failed.clone()));
    }
    let patience = match failed.case.expected {
        Some(_) => Patience::Generous,
        None => Patience::Brief,
    };
    let case = Case {
        group: failed.case.group.clone(),
        ..Case::new(&failed.case.name, input, None)
    };
    let case = runner.with_answer(case, patience)?;
    let attempt = runner.run(&case, Manner::decisive(), Variation::default())?;
    Ok(attempt.fails_like(&failed.attempt).then(|| Failed {
        case: Arc::new(case),
        attempt,
        ..*failed
    }))
}
