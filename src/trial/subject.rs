//! One built candidate, and the ways to run it on a case.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::assess::Attempt;
use super::sweep::{Outcome, Sweep};
use super::{Trial, inquest, locked};
use crate::error::Result;
use crate::exec::{Ending, Engine, Excess, Executor, Request, Run, Setup};
use crate::language::Built;
use crate::model::CandidateResult;
use crate::model::Case;
use crate::model::Verdict;
use crate::units::{Bytes, millis};

/// A checker program is tried on nonsense for so many cases, or until it refuses.
const CHECKER_TRIALS: u64 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Warmth {
    Warm,
    Fresh,
}

pub struct Subject<'a> {
    pub trial: &'a Trial<'a>,
    pub place: usize,
    pub path: &'a Path,
    pub built: Built,
    pub setup: Arc<Setup>,
    /// Its saved failures, which are tried first.
    pub replays: Vec<Arc<Case>>,
    /// The most time and memory that a case took in a fresh process.
    peaks: Mutex<(Option<Duration>, Option<Bytes>)>,
    ran_warm: AtomicBool,
}

impl<'a> Subject<'a> {
    pub fn new(trial: &'a Trial<'a>, place: usize, path: &'a Path, built: Built) -> Self {
        let setup = trial.toolchains.setup(&built, &trial.order);
        Self {
            trial,
            place,
            path,
            built,
            setup,
            replays: Vec::new(),
            peaks: Mutex::default(),
            ran_warm: false.into(),
        }
    }

    pub fn judge(mut self) -> Result<CandidateResult> {
        let mut notes = std::mem::take(&mut self.built.notes);
        if self.trial.order.sanitize && !self.built.is_sanitized() {
            notes.push("--sanitize had no effect: it needs a C, C++ or Rust source.".to_owned());
        }
        if self.trial.replay {
            self.replays = self
                .trial
                .store
                .load(self.path, self.trial.problem, &mut notes)?;
        }

        let mut runner = self.runner();
        let mut warmth = if self.setup.program.warm.is_some() {
            Warmth::Warm
        } else {
            Warmth::Fresh
        };
        let mut seen_fresh = None;
        let mut result = loop {
            let disagreement =
                match Sweep::new(&self, warmth, seen_fresh.take()).run(&mut runner)? {
                    Outcome::Passed { cases } => {
                        self.trial.problem.vouch_for_cases()?;
                        notes.extend(self.doubt_about_pass(cases).map(str::to_owned));
                        break CandidateResult {
                            cases_run: cases,
                            ..self.result(Verdict::Accepted)
                        };
                    }
                    Outcome::Failed(failed) => {
                        match inquest::hold(&self, &mut runner, &failed, warmth)? {
                            Some(result) => break result,
                            None => ("the minimal input".to_owned(), Some(failed)),
                        }
                    }
                    Outcome::Disagreed { case, failed_fresh } => (case, failed_fresh),
                };
            (warmth, seen_fresh) = (Warmth::Fresh, disagreement.1);
            notes.push(format!(
                "A warm run and a fresh process disagreed on {}, so it was judged again from the start, in fresh processes only.",
                disagreement.0
            ));
        };

        let (time, memory) = *locked(&self.peaks);
        (result.time_ms, result.memory_bytes) = (time.map(millis), memory);
        result.engine = Some(
            match (self.setup.machine.engine, warmth) {
                (Engine::Portable, _) => "portable",
                (_, Warmth::Warm) if self.ran_warm.load(Relaxed) => "warm",
                _ => "fresh",
            }
            .to_owned(),
        );
        result.notes.append(&mut notes);
        Ok(result)
    }

    fn doubt_about_pass(&self, cases_run: u64) -> Option<&'static str> {
        let Trial { cases, checker, .. } = self.trial;
        let turns = 0..cases_run
            .saturating_sub(self.replays.len() as u64)
            .min(CHECKER_TRIALS);
        let first_cases = turns.filter_map(|turn| cases.get(cases.index_of(turn)).ok());
        if cases_run == 0 {
            Some(
                "This shard has none of its cases, so it was only built. `judge merge` gives its verdict.",
            )
        } else if checker.accepts_anything(first_cases) {
            Some(
                "The checker accepts nonsense or an empty output too, so this pass says nothing of the output. A checker rejects by its exit code, not by what it prints.",
            )
        } else {
            None
        }
    }

    pub fn result(&self, verdict: Verdict) -> CandidateResult {
        CandidateResult::new(self.path.display().to_string(), verdict)
    }

    pub fn runner(&self) -> Runner<'_> {
        Runner {
            subject: self,
            executor: Executor::new(Arc::clone(&self.setup)),
        }
    }

    pub fn count_towards_peaks(&self, run: &Run) {
        let mut peaks = locked(&self.peaks);
        *peaks = (peaks.0.max(Some(run.time)), peaks.1.max(run.memory));
    }
}

/// Runs the candidate on one core.
pub struct Runner<'a> {
    subject: &'a Subject<'a>,
    executor: Executor,
}

impl Runner<'_> {
    /// None where a warm run cannot tell.
    pub fn warm(&mut self, case: &Case) -> Result<Option<Attempt>> {
        let trial = self.subject.trial;
        let run = Request::with_input(&case.input, trial.input_file.as_deref(), |request| {
            trial.cores.beside_others(|| self.executor.warm(request)).0
        })?;
        self.subject.ran_warm.fetch_or(run.is_some(), Relaxed);
        run.map(|run| self.assess(run, case)).transpose()
    }

    /// One run, whatever else is running. Also says whether anything was.
    pub fn fresh(&mut self, case: &Case, input_file: Option<&Path>) -> Result<(Attempt, bool)> {
        let cores = &self.subject.trial.cores;
        let (run, had_company) = Request::with_input(&case.input, input_file, |request| {
            cores.beside_others(|| self.executor.fresh(request))
        });
        Ok((self.assess(run?, case)?, had_company))
    }

    /// A verdict that stands. Cores share caches and memory, so a program can be too slow only
    /// for its company: such a run is made again alone, if it `still_matters`.
    pub fn decide(&mut self, case: &Case, still_matters: impl Fn() -> bool) -> Result<Attempt> {
        let trial = self.subject.trial;
        let input_file = trial.input_file.as_deref();
        let (attempt, had_company) = self.fresh(case, input_file)?;
        let was_asleep = attempt.run.ending == Ending::Exceeded(Excess::Wall);
        if attempt.verdict != Verdict::TimeLimit || !had_company || was_asleep || !still_matters() {
            return Ok(attempt);
        }
        let run = Request::with_input(&case.input, input_file, |request| {
            trial.cores.alone(|| self.executor.fresh(request))
        })?;
        self.assess(run, case)
    }

    fn assess(&self, run: Run, case: &Case) -> Result<Attempt> {
        Attempt::assess(
            run,
            &self.subject.setup.limits,
            case,
            self.subject.trial.checker,
        )
    }
}
