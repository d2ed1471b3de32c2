//! One built candidate, and the ways to run it on a case.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::attempt::Attempt;
use super::case_loop::{CaseLoop, Failed, Outcome};
use super::probe::LONG_INPUT;
use super::{Judge, failure, hash_seed};
use crate::base::error::{Error, Result};
use crate::base::units::{Bytes, millis, show_duration};
use crate::exec::{Engine, Limits, Request, Run, Side};
use crate::input::schedule::Patience;
use crate::language::program::{Program, Streams};
use crate::language::{BuildOptions, Built, Syntax};
use crate::model::{CandidateResult, Case, Verdict};
use crate::problem::case_files;
use crate::problem::case_files::StoredCase;

/// A checker program is tried on nonsense for so many cases, or until it refuses.
const CHECKER_TRIALS: u64 = 20;
/// Online judges give the slower languages about so many times the limit. Where nobody set one, so
/// does this judge on large inputs: a guess must not reject a right program.
const SLOW_LANGUAGE_FACTOR: u32 = 3;

pub enum WholeRun {
    /// So many inputs.
    Passed(u64),
    Failed(Box<Failed>),
    OutOfTime,
}

pub struct Candidate<'a> {
    pub judge: &'a Judge<'a>,
    pub place: usize,
    pub program: Program,
    /// Its saved failures, which are tried first.
    pub replays: Vec<Arc<Case>>,
    /// The most time and memory that a case took in a fresh process.
    peaks: Mutex<(Option<Duration>, Option<Bytes>)>,
    ran_warm: AtomicBool,
    /// It was built from other text than its file holds.
    pub(super) is_variant: bool,
    /// 0 while each input has its own.
    pub(super) pinned_hash_seed: AtomicU32,
}

impl<'a> Candidate<'a> {
    pub(super) fn new(
        judge: &'a Judge<'a>,
        place: usize,
        path: &Path,
        built: Built,
        options: &BuildOptions,
    ) -> Self {
        Self {
            judge,
            place,
            program: Program::new(path, Arc::new(built), options, &judge.bench),
            replays: Vec::new(),
            peaks: Mutex::default(),
            ran_warm: false.into(),
            is_variant: false,
            pinned_hash_seed: 0.into(),
        }
    }

    pub(super) fn into_variant(self) -> Self {
        Self {
            is_variant: true,
            ..self
        }
    }

    /// A run of `replays`, cases and searches, that neither shrinks nor saves. The cases have until
    /// the deadline, and the guided search then has the quota's time.
    pub fn whole_run(&self, deadline: Instant) -> Result<WholeRun> {
        let due = self.replays.len() as u64 + self.judge.cases.in_all().unwrap_or(0);
        loop {
            return Ok(match CaseLoop::new(self, None).until(deadline).run()?.0 {
                Outcome::Passed { cases } if cases < due => WholeRun::OutOfTime,
                Outcome::Passed { cases } => {
                    if let Some(generator) = &self.judge.problem.generator {
                        generator.vouch(self.judge.cases.seed, self.judge.cases.quota.count)?;
                    }
                    let findings = self.go_beyond(cases, Instant::now())?;
                    match findings.failed {
                        Some(failed) => WholeRun::Failed(Box::new(failed)),
                        None => WholeRun::Passed(cases + findings.tried),
                    }
                }
                Outcome::Failed(failed)
                | Outcome::Disagreed {
                    failed_fresh: Some(failed),
                    ..
                } => WholeRun::Failed(Box::new(failed)),
                Outcome::Disagreed { .. } => {
                    self.program.distrust_warm();
                    continue;
                }
            });
        }
    }

    pub fn conclude(mut self) -> Result<CandidateResult> {
        let mut notes = self.program.built.notes.clone();
        if self.judge.bench.options.sanitize && !self.program.built.is_sanitized() {
            notes.push("--sanitize had no effect: it needs a C, C++ or Rust source.".to_owned());
        }
        if self.judge.replay && self.judge.problem.takes_new_inputs() {
            self.load_saved_failures(&mut notes)?;
        }

        let (mut seen_fresh, mut searched) = (None, 0);
        let (mut result, record) = loop {
            let started = Instant::now();
            let (mut outcome, record) = CaseLoop::new(&self, seen_fresh).run()?;
            if let Outcome::Passed { cases } = outcome {
                if let Some(generator) = &self.judge.problem.generator {
                    generator.vouch(self.judge.cases.seed, self.judge.cases.quota.count)?;
                }
                let mut findings = self.go_beyond(cases, started)?;
                notes.append(&mut findings.notes);
                searched = findings.tried;
                outcome = findings.failed.map_or(outcome, Outcome::Failed);
            }
            let disagreed_on;
            (disagreed_on, seen_fresh) = match outcome {
                Outcome::Passed { cases } => {
                    notes.extend(self.doubt_about_pass(cases).map(str::to_owned));
                    break (
                        CandidateResult {
                            cases_run: cases,
                            ..self.result(Verdict::Accepted)
                        },
                        record,
                    );
                }
                Outcome::Failed(failed) => match failure::investigate(&self, &failed)? {
                    Some(result) => break (result, record),
                    None => ("the minimal input".to_owned(), Some(failed)),
                },
                Outcome::Disagreed { case, failed_fresh } => (case, failed_fresh),
            };
            self.program.distrust_warm();
            notes.push(format!(
                "A warm run and a fresh process disagreed on {disagreed_on}, so it was judged again from the start, in fresh processes only."
            ));
        };

        if self.judge.keep_going {
            let last_stored = record.stored.last_key_value().map(|(turn, _)| turn + 1);
            result.cases_run = result.cases_run.max(last_stored.unwrap_or(0));
        }
        record.write(
            if result.failure.is_some() {
                result.cases_run
            } else {
                u64::MAX
            },
            &mut result,
        );
        (result.cases_searched, result.kept_going) = (searched, self.judge.keep_going);
        let (time, memory) = *self.peaks.lock();
        (result.time_ms, result.memory_bytes) = (time.map(millis), memory);
        let engine = match self.judge.bench.toolchains.machine().engine {
            Engine::Portable => "portable",
            _ if self.program.trusts_warm() && self.ran_warm.load(Relaxed) => "warm",
            _ => "fresh",
        };
        result.engine = Some(engine.to_owned());
        result.notes.append(&mut notes);
        Ok(result)
    }

    /// Answers are worked out again, so an edited file cannot reject a right program.
    fn load_saved_failures(&mut self, notes: &mut Vec<String>) -> Result<()> {
        let problem = self.judge.problem;
        for path in self.judge.bench.store.newest_inputs(&self.program.path) {
            let name = format!("saved/{}", path.file_stem().unwrap_or_default().display());
            // An input that was saved with no answer is one that the reference could not take.
            let patience = if StoredCase::of_input(&path).answer.is_some() {
                Patience::Generous
            } else {
                Patience::Brief
            };
            match case_files::read_input(&path, problem)
                .and_then(|input| problem.case_within(name, input, patience))
            {
                Ok(case) if self.replays.iter().any(|seen| seen.input == case.input) => {}
                Ok(case) => self.replays.push(Arc::new(case)),
                Err(Error::Usage(cause)) => {
                    notes.push(format!("A saved failure was not replayed: {cause}"))
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn doubt_about_pass(&self, cases_run: u64) -> Option<&'static str> {
        let Judge { cases, problem, .. } = self.judge;
        let turns = 0..cases_run
            .saturating_sub(self.replays.len() as u64)
            .min(CHECKER_TRIALS);
        let first_cases = turns.filter_map(|turn| cases.get(cases.index_of(turn)).ok());
        if cases_run == 0 {
            Some(
                "This shard has none of its cases, so it was only built. `judge merge` gives its verdict.",
            )
        } else if problem.interactor.is_none() && problem.evaluator.accepts_anything(first_cases) {
            Some(
                "The checker accepts nonsense or an empty output too, so this pass says nothing of the output. A checker rejects by its exit code, not by what it prints.",
            )
        } else {
            None
        }
    }

    pub fn result(&self, verdict: Verdict) -> CandidateResult {
        CandidateResult::new(self.program.path.display().to_string(), verdict)
    }

    pub fn count_towards_peaks(&self, run: &Run) {
        let mut peaks = self.peaks.lock();
        *peaks = (peaks.0.max(Some(run.time)), peaks.1.max(run.memory));
    }

    /// None where a warm run cannot tell.
    pub fn warm(&self, case: &Case) -> Result<Option<Attempt>> {
        self.warm_with(case, &Request::default())
    }

    /// A time-out in company is tried again alone, if it `still_matters`.
    pub fn fresh(&self, case: &Case, still_matters: impl Fn() -> bool) -> Result<Attempt> {
        let seed = self.hash_seed(case);
        let env = [(hash_seed::VARIABLE, seed.as_str())];
        let base = Request {
            env: &env,
            ..Request::default()
        };
        let streams = &self.judge.problem.streams;
        let is_slow_language = Syntax::of(&self.program.path).is_slow();
        let is_large = case.input.len() > LONG_INPUT;
        if !(self.judge.time_limit_is_default && is_slow_language && is_large) {
            return self.fresh_with(case, streams, &base, still_matters);
        }
        // With so much to spare, company cannot be the cause of a time-out.
        let patient = self.program.with_more_time(SLOW_LANGUAGE_FACTOR);
        let mut attempt = self.fresh_as(&patient, case, streams, &base, || false)?;
        let (time, limit) = (attempt.run.time, self.program.limits().cpu);
        if attempt.passed() && time > limit {
            attempt.doubt = Some(format!(
                "It took {} on {}. No time limit was set, so it got {SLOW_LANGUAGE_FACTOR} times the default of {} there, as a slower language would. Pass the problem's own with --time-limit.",
                show_duration(time),
                case.name,
                show_duration(limit)
            ));
        } else if attempt.verdict == Verdict::TimeLimit && time > limit {
            attempt.message = Some(format!(
                "The program ran past even {SLOW_LANGUAGE_FACTOR} times the time limit of {}.",
                show_duration(limit)
            ));
        }
        Ok(attempt)
    }

    /// Warm if it can be, and never confirmed, with these further `files` in its folder.
    pub fn quick(&self, case: &Case, files: &[(&Path, &[u8])]) -> Result<Attempt> {
        let base = Request {
            files,
            ..Request::default()
        };
        let fresh = || self.fresh_with(case, &self.judge.problem.streams, &base, || false);
        self.warm_with(case, &base)?.map_or_else(fresh, Ok)
    }

    fn warm_with(&self, case: &Case, base: &Request<'_>) -> Result<Option<Attempt>> {
        let problem = self.judge.problem;
        if problem.interactor.is_some() {
            return Ok(None);
        }
        let run = problem
            .streams
            .request(&case.input, base, |request| self.program.warm(request))?;
        self.ran_warm.fetch_or(run.is_some(), Relaxed);
        run.map(|run| self.assess(problem.streams.take_output(run), case))
            .transpose()
    }

    pub fn fresh_with(
        &self,
        case: &Case,
        streams: &Streams,
        base: &Request<'_>,
        still_matters: impl Fn() -> bool,
    ) -> Result<Attempt> {
        self.fresh_as(&self.program, case, streams, base, still_matters)
    }

    fn fresh_as(
        &self,
        program: &Program,
        case: &Case,
        streams: &Streams,
        base: &Request<'_>,
        still_matters: impl Fn() -> bool,
    ) -> Result<Attempt> {
        let (problem, limits) = (self.judge.problem, program.limits());
        let Some(interactor) = &problem.interactor else {
            let run = streams.request(&case.input, base, |request| {
                program.fresh(request, still_matters)
            })?;
            return self.assess_under(limits, streams.take_output(run), case);
        };
        let conversation = interactor.converse(program, base, case, still_matters)?;
        let run = conversation.candidate.clone();
        let word = || interactor.judge(&conversation, case, problem.evaluator_of(case));
        let mut attempt = if interactor.had_the_first_word(&conversation) {
            Attempt::judged(word()?, "interactor", run, limits)
        } else {
            Attempt::assess(run, limits, "interactor", |_| word())?
        };
        if conversation.deadlocked {
            attempt.message = Some("The program and the interactor were both waiting for the other. Its output was probably not flushed.".to_owned());
        } else if attempt.verdict == Verdict::WrongAnswer && conversation.first == Side::Candidate {
            attempt.message.get_or_insert_with(|| {
                "The program ended while the interactor still waited for it.".to_owned()
            });
        }
        attempt.transcript = Some(conversation.transcript);
        Ok(attempt)
    }

    pub(super) fn assess(&self, run: Run, case: &Case) -> Result<Attempt> {
        self.assess_under(self.program.limits(), run, case)
    }

    fn assess_under(&self, limits: &Limits, run: Run, case: &Case) -> Result<Attempt> {
        let evaluator = self.judge.problem.evaluator_of(case);
        Attempt::assess(run, limits, "checker", |run| {
            evaluator.check(case, &run.stdout)
        })
    }
}
