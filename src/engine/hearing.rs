//! The steps from a built solution to its result: cases, checks, searches, and the first failure.

use std::sync::Arc;

use parking_lot::Mutex;

use super::attempt::Failed;
use super::case_loop::{CaseLoop, Outcome};
use super::checks::{self, Builds, CheckedGroup, Conviction, Inspector};
use super::counterexample::Counterexample;
use super::exploration::{Explorer, will_search};
use super::kept::KeptInputs;
use super::plan::{AfterFailure, Checks, Job, KeepGoing};
use super::record::Record;
use super::runner::Runner;
use super::{guards, hash_seeds, saved};
use crate::base::budget;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::meter::Allowance;
use crate::exec::Engine;
use crate::model::note::{Note, ProblemNote, RunNote};
use crate::model::{CandidateResult, Case, Effect, Finding, Verdict};

const TOO_LATE: &str = "the time of --for ran out before the program had a verdict: give it longer";

pub struct Judgement<'a> {
    pub result: CandidateResult,
    /// Where it failed on a case: the build that shows it, for further experiments, and that failure.
    pub failure: Option<(Runner<'a>, Counterexample)>,
}

pub struct Hearing<'h, 'a> {
    runner: Runner<'a>,
    builds: &'h Builds<'a>,
    inspector: Inspector<'h, 'a>,
    /// Where the failure is one that only the checks show.
    conviction: Option<Conviction<'a>>,
    result: CandidateResult,
}

impl<'h, 'a> Hearing<'h, 'a> {
    pub fn new(runner: Runner<'a>, builds: &'h Builds<'a>, result: CandidateResult) -> Self {
        Self {
            runner,
            builds,
            inspector: Inspector::new(builds),
            conviction: None,
            result,
        }
    }

    pub fn hold(mut self) -> Result<Judgement<'a>> {
        let (Job { plan, bench, .. }, built) = (self.runner.job, &self.runner.program.built);
        self.result
            .notes
            .extend(built.notes.iter().cloned().map(Note::from));
        if plan.checks == Checks::Strict && !built.is_sanitized() {
            self.result.notes.push(RunNote::SanitizeHadNoEffect.into());
        }
        let saved = saved::load(&self.runner, &mut self.result.notes)?;

        let mut seen_fresh = None;
        let (mut record, mut counterexample) = loop {
            let record = Mutex::default();
            let disagreed_on;
            let search = || self.first_failure(&saved, seen_fresh, &record);
            let outcome = interrupt::until(plan.cutoffs.cases, search)?
                .ok_or_else(|| Error::Judge(TOO_LATE.to_owned()))?;
            (disagreed_on, seen_fresh) = match outcome {
                Outcome::Passed { cases } => {
                    (self.result.verdict, self.result.cases_run) = (Verdict::Accepted, cases);
                    break (record.into_inner(), None);
                }
                Outcome::Failed(failed) => match self.investigate(&failed)? {
                    Some(found) => break (record.into_inner(), Some(found)),
                    None => (None, Some(failed)),
                },
                Outcome::Disagreed { case, failed_fresh } => (Some(case), failed_fresh),
            };
            self.runner.program.distrust_warm();
            (self.result.notes).push(RunNote::WarmAndFreshDisagreed(disagreed_on).into());
        };

        let engine = match bench.toolchains.machine().engine {
            Engine::Portable => "portable",
            _ if self.runner.program.trusts_warm() && record.ran_warm => "warm",
            _ => "fresh",
        };
        self.result.engine = Some(engine.to_owned());
        self.result.kept_going = plan.keep_going != KeepGoing::Never;
        let mut end = u64::MAX;
        if let Some(found) = &counterexample {
            let last_stored = record
                .stored
                .keys()
                .last()
                .filter(|_| self.result.kept_going);
            end = found.original.turn.max(last_stored.copied().unwrap_or(0)) + 1;
            self.result.cases_run = end;
            self.reject(found, &mut record)?;
        }
        let Self {
            runner,
            inspector,
            conviction,
            mut result,
            ..
        } = self;
        let (findings, notes) = inspector.finish();
        result.findings.extend(findings);
        result.notes.extend(notes);
        record.write(end, &mut result);

        let is_doubtful =
            |found: &mut Counterexample| runner.job.may_be_invalid(&found.original.case);
        if counterexample.take_if(is_doubtful).is_some() {
            result.possible_verdict = Some(std::mem::replace(&mut result.verdict, Verdict::Error));
            (result.findings.iter_mut()).for_each(|finding| finding.rejects = false);
        }
        Ok(Judgement {
            result,
            failure: counterexample.map(|found| (conviction.map_or(runner, |it| it.runner), found)),
        })
    }

    /// The cases, then other hash seeds, then the checked build, then the searches.
    fn first_failure(
        &mut self,
        saved: &[Arc<Case>],
        seen_fresh: Option<Failed>,
        record: &Mutex<Record>,
    ) -> Result<Outcome> {
        let (runner, job @ Job { problem, plan, .. }) = (&self.runner.clone(), self.runner.job);
        let is_new = |case: &&Arc<Case>| plan.first.iter().all(|known| known.input != case.input);
        let replays: Vec<_> = (plan.first.iter().chain(saved.iter().filter(is_new)))
            .cloned()
            .collect();
        if seen_fresh.is_none()
            && let Some(conviction) = self.inspect_last_failure(saved)?
        {
            return Ok(Outcome::Failed(self.adopt(conviction, 0, 0)));
        }
        let kept = KeptInputs::load(runner)?;
        let explorer = Explorer {
            runner,
            builds: self.builds,
            record,
            is_resumed: kept.resume_a_search(),
        };
        let seen_fresh = match seen_fresh {
            // It stands after the stored cases, whose failure would be easier to read.
            None => explorer.first_to_fail(&kept.cases)?.map(|(case, attempt)| {
                let index = plan.cases.stored().len() as u64;
                Failed {
                    turn: index + replays.len() as u64,
                    index,
                    case: Arc::new(case),
                    attempt,
                }
            }),
            seen => seen,
        };
        let by_clock = (plan.cases.quota.time).map(|time| Allowance::Clock(time).start());
        let by_work = Allowance::Work(budget::search::TIME).start();

        let case_loop = CaseLoop::new(runner, &replays, record);
        let share = if will_search(job) { 0.5 } else { 1.0 };
        let by_budget = plan.budget.map(|time| Allowance::Work(time).start());
        let deadline = by_clock.as_ref().map(|it| it.share(share)).or(by_budget);
        let outcome = case_loop.run(seen_fresh, deadline)?;
        let Outcome::Passed { cases } = outcome else {
            return Ok(outcome);
        };
        let (own_cases, spent_on_cases) = (cases - replays.len() as u64, by_work.spent());

        let handpicked = case_loop.handpicked(cases)?;
        if let Some((turn, attempt, seeded)) = hash_seeds::fail_under_another(runner, &handpicked)?
        {
            case_loop.note(turn as u64, &handpicked[turn], &attempt);
            self.runner = seeded;
            return Ok(Outcome::Failed(case_loop.failed(
                turn as u64,
                &handpicked[turn],
                attempt,
            )));
        }
        let cut_short = (plan.budget).zip(plan.cases.count().filter(|&due| own_cases < due));
        if let Some(generator) = (problem.generator.as_ref())
            .filter(|_| plan.cases.quota.count != Some(0) && cut_short.is_none())
        {
            generator.vouch(plan.cases.seed, plan.cases.quota.count)?;
        }

        // Whatever fails from here on stands after the cases of every shard.
        let index = plan.cases.in_all().unwrap_or(own_cases);
        let will_check = self.inspector.is_active() && plan.cases.is_first_share() && cases > 0;
        if will_check
            && let Some(conviction) = self
                .inspector
                .inspect(runner, &checks::among_cases(plan, &replays, own_cases)?)?
        {
            return Ok(Outcome::Failed(self.adopt(
                conviction,
                cases - 1,
                index.saturating_sub(1),
            )));
        }

        if let Some((budget, of)) = cut_short {
            let cases = own_cases;
            (self.result.notes).push(ProblemNote::Sampled { cases, of, budget }.into());
            return Ok(outcome);
        }

        let by_work = || Allowance::Work(budget::search::TIME.max(spent_on_cases)).start();
        let explored = explorer.explore(&[&replays[..], &kept.cases].concat(), || {
            by_clock.unwrap_or_else(by_work)
        })?;
        self.result.notes.extend(explored.note.map(Note::from));
        self.result.cases_searched = explored.tried;
        if let Some((case, attempt)) = explored.rejection {
            let (turn, case) = (cases, Arc::new(case));
            return Ok(Outcome::Failed(Failed {
                turn,
                index,
                case,
                attempt,
            }));
        }
        let searched =
            CheckedGroup::of(explored.novel.iter().take(budget::checks::SEARCHED_INPUTS));
        if will_check && let Some(conviction) = self.inspector.inspect(runner, &[searched])? {
            return Ok(Outcome::Failed(self.adopt(conviction, cases, index)));
        }
        kept.keep(&explored.novel);
        (self.result.notes).extend(guards::doubt_about_pass(job, cases, own_cases));
        Ok(outcome)
    }

    /// The last saved failure is tried first, so the checked build runs on it before any other case.
    fn inspect_last_failure(&mut self, saved: &[Arc<Case>]) -> Result<Option<Conviction<'a>>> {
        let is_first = self.runner.job.plan.first.is_empty();
        match saved
            .first()
            .filter(|case| is_first && self.inspector.covers(case))
        {
            Some(last) if self.runner.passes(last)? => {
                (self.inspector).inspect(&self.runner, &[CheckedGroup::of([last])])
            }
            _ => Ok(None),
        }
    }

    fn adopt(&mut self, conviction: Conviction<'a>, turn: u64, index: u64) -> Failed {
        let (case, attempt) = (Arc::clone(&conviction.case), conviction.attempt.clone());
        self.conviction = Some(conviction);
        Failed {
            turn,
            index,
            case,
            attempt,
        }
    }

    /// The build that shows the failure.
    fn failing_runner(&self) -> &Runner<'a> {
        (self.conviction.as_ref()).map_or(&self.runner, |conviction| &conviction.runner)
    }

    /// None where warm runs misled the shrinker.
    fn investigate(&mut self, failed: &Failed) -> Result<Option<Counterexample>> {
        let job = self.runner.job;
        if self.conviction.is_some() {
            return Counterexample::of(self.failing_runner(), failed);
        }
        guards::check_answer(job, failed)?;
        // A program that has overrun an array may hang, and shrinking that would take long.
        let is_limit = !checks::is_wrong(&failed.attempt);
        if is_limit && let Some(found) = self.review(failed)? {
            return Ok(Some(found));
        }
        let Some(found) = Counterexample::of(&self.runner, failed)? else {
            return Ok(None);
        };
        if is_limit || !found.is_flaky && checks::is_plain_wrong_answer(found.smallest()) {
            return Ok(Some(found));
        }
        Ok(self.review(found.smallest())?.or(Some(found)))
    }

    /// The counterexample of a write out of bounds, if the checked build sees one behind a failure.
    fn review(&mut self, failed: &Failed) -> Result<Option<Counterexample>> {
        let is_wanted = self.runner.job.plan.after_failure != AfterFailure::Stop;
        let conviction = is_wanted.then(|| self.inspector.review(&self.runner, failed));
        let Some(conviction) = conviction.transpose()?.flatten() else {
            return Ok(None);
        };
        let failed = self.adopt(conviction, failed.turn, failed.index);
        Counterexample::of(self.failing_runner(), &failed)
    }

    fn reject(&mut self, found: &Counterexample, record: &mut Record) -> Result<()> {
        let (runner, smallest) = (&self.failing_runner().clone(), found.smallest());
        let (Job { problem, plan, .. }, Failed { case, attempt, .. }) = (runner.job, smallest);
        // With a checker there may be many right answers.
        if attempt.verdict == Verdict::WrongAnswer
            && plan.after_failure != AfterFailure::Stop
            && !problem.evaluator.is_a_program()
            && let Some(reference) = &problem.reference
        {
            reference.recheck(&case.input)?;
            if self.conviction.is_none() {
                guards::check_arithmetic(runner.job, smallest)?;
            }
        }
        let result = &mut self.result;
        result.verdict = attempt.verdict;
        result.message = attempt.cause.clone().map(Note::from);
        if attempt.verdict == Verdict::RuntimeError {
            result.line = runner.program.built.names.blamed_line(&attempt.run.stderr);
        }
        if let Some(conviction) = &self.conviction {
            let finding = self.inspector.uphold(conviction, smallest)?;
            (result.message, result.line) = (Some(finding.message), finding.line);
            // Unset memory is why the two would differ.
            result
                .notes
                .retain(|note| !matches!(note, Note::Run(RunNote::WarmAndFreshDisagreed(_))));
            record.overrule(&found.original.case.name, attempt.verdict);
        } else {
            // Under `--sanitize` the run itself has ended in one.
            let sighting = attempt.sightings.first().cloned();
            (result.findings).extend(sighting.map(|it| Finding::new(it, Effect::Unknown, true)));
        }
        result.failure = Some(found.record(runner, &mut result.notes));
        Ok(())
    }
}
