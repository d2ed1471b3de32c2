//! One built candidate, and the ways to run it on a case.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;

use super::attempt::Attempt;
use super::case_loop::{CaseLoop, Outcome};
use super::{Judge, failure};
use crate::error::{Error, Result};
use crate::exec::{Engine, Request, Run};
use crate::language::Built;
use crate::model::{CandidateResult, Case, Verdict};
use crate::problem::case_files;
use crate::program::Program;
use crate::units::{Bytes, millis};

/// A checker program is tried on nonsense for so many cases, or until it refuses.
const CHECKER_TRIALS: u64 = 20;

pub struct Candidate<'a> {
    pub judge: &'a Judge<'a>,
    pub place: usize,
    pub program: Program,
    /// Its saved failures, which are tried first.
    pub replays: Vec<Arc<Case>>,
    /// The most time and memory that a case took in a fresh process.
    peaks: Mutex<(Option<Duration>, Option<Bytes>)>,
    ran_warm: AtomicBool,
}

impl<'a> Candidate<'a> {
    pub fn new(judge: &'a Judge<'a>, place: usize, path: &Path, built: Built) -> Self {
        Self {
            judge,
            place,
            program: Program::new(path, Arc::new(built), &judge.bench.options, &judge.bench),
            replays: Vec::new(),
            peaks: Mutex::default(),
            ran_warm: false.into(),
        }
    }

    pub fn conclude(mut self) -> Result<CandidateResult> {
        let mut notes = self.program.built.notes.clone();
        if self.judge.bench.options.sanitize && !self.program.built.is_sanitized() {
            notes.push("--sanitize had no effect: it needs a C, C++ or Rust source.".to_owned());
        }
        if self.judge.replay && self.judge.problem.judges_new_inputs() {
            self.load_saved_failures(&mut notes)?;
        }

        let mut seen_fresh = None;
        let mut result = loop {
            let disagreed_on;
            (disagreed_on, seen_fresh) = match CaseLoop::new(&self, seen_fresh).run()? {
                Outcome::Passed { cases } => {
                    let generator = self.judge.problem.generator.as_ref();
                    generator.map_or(Ok(()), |generator| generator.vouch())?;
                    notes.extend(self.doubt_about_pass(cases).map(str::to_owned));
                    break CandidateResult {
                        cases_run: cases,
                        ..self.result(Verdict::Accepted)
                    };
                }
                Outcome::Failed(failed) => match failure::investigate(&self, &failed)? {
                    Some(result) => break result,
                    None => ("the minimal input".to_owned(), Some(failed)),
                },
                Outcome::Disagreed { case, failed_fresh } => (case, failed_fresh),
            };
            self.program.distrust_warm();
            notes.push(format!(
                "A warm run and a fresh process disagreed on {disagreed_on}, so it was judged again from the start, in fresh processes only."
            ));
        };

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
            match case_files::read_input(&path, problem).and_then(|input| problem.case(name, input))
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
        } else if problem.evaluator.accepts_anything(first_cases) {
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
        let file = self.judge.input_file.as_deref();
        let run = Request::with_input(&case.input, file, |request| self.program.warm(request))?;
        self.ran_warm.fetch_or(run.is_some(), Relaxed);
        run.map(|run| self.assess(run, case)).transpose()
    }

    /// A time-out in company is tried again alone, if it `still_matters`.
    pub fn fresh(&self, case: &Case, still_matters: impl Fn() -> bool) -> Result<Attempt> {
        let file = self.judge.input_file.as_deref();
        let run = |request: &Request<'_>| self.program.fresh(request, still_matters);
        self.assess(Request::with_input(&case.input, file, run)?, case)
    }

    pub fn assess(&self, run: Run, case: &Case) -> Result<Attempt> {
        Attempt::assess(
            run,
            self.program.limits(),
            case,
            &self.judge.problem.evaluator,
        )
    }
}
