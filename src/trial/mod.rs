//! Judges candidates: build, run on each case, check, and investigate the first failure.
//! Knows no fish and no terminal.

mod assess;
pub mod case_files;
mod cases;
pub mod check;
mod cores;
mod hints;
mod inquest;
mod lab;
pub mod saved;
mod subject;
mod sweep;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::{Error, Result};
use crate::language::{BuildOptions, CompileFailure, Toolchains};
use crate::model::CandidateResult;
use crate::model::Verdict;
use crate::problem::Problem;
pub use cases::{Cases, Quota, Share};
use check::Checker;
pub use cores::Cores;
pub use hints::is_local_name;
use saved::Store;
use subject::Subject;

/// Progress, for whoever wants to show it. Each event carries a candidate's place in the run.
#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    Building(usize),
    /// The cases start, or start again. Their number is unknown under `--for`.
    Running(usize, Option<u64>),
    CasePassed(usize),
    Shrinking(usize),
    Diagnosing(usize),
    Finished(usize, &'a CandidateResult),
}

/// Everything that is the same for all the candidates of a run.
pub struct Trial<'a> {
    pub problem: &'a dyn Problem,
    pub checker: &'a Checker,
    pub cases: Cases<'a>,
    pub toolchains: &'a Toolchains,
    pub order: BuildOptions,
    pub cores: &'a Cores,
    /// The name under which each input is also put in the program's folder.
    pub input_file: Option<PathBuf>,
    pub shrink: bool,
    pub store: Store,
    pub replay: bool,
    /// The command that shows a failure again, given the candidate and the saved input.
    pub reproduce: &'a (dyn Fn(&Path, &Path) -> String + Sync),
    pub observe: &'a (dyn Fn(Event<'_>) + Sync),
}

impl Trial<'_> {
    /// One result for each candidate, in order. Only an interrupt stops the others.
    pub fn judge(&self, candidates: &[&Path]) -> Result<Vec<CandidateResult>> {
        let next = AtomicUsize::new(0);
        let work = |_core| {
            let mut results = Vec::new();
            loop {
                let place = next.fetch_add(1, Ordering::Relaxed);
                let Some(path) = candidates.get(place) else {
                    return Ok(results);
                };
                let result = match self.judge_one(place, path) {
                    Ok(result) => result,
                    Err(Error::Interrupted) => return Err(Error::Interrupted),
                    Err(error) => {
                        CandidateResult::unjudged(path.display().to_string(), &error.to_string())
                    }
                };
                (self.observe)(Event::Finished(place, &result));
                results.push((place, result));
            }
        };
        // A worker that runs out of candidates frees its core for the cases of another.
        let cores: Vec<_> = candidates
            .iter()
            .map_while(|_| self.cores.claim())
            .collect();
        let batches: Vec<_> = std::thread::scope(|scope| {
            let workers: Vec<_> = cores
                .into_iter()
                .map(|core| scope.spawn(|| work(core)))
                .collect();
            workers
                .into_iter()
                .map(|worker| {
                    worker
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        });
        let mut results: Vec<_> = batches
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
        results.sort_by_key(|(place, _)| *place);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    fn judge_one(&self, place: usize, path: &Path) -> Result<CandidateResult> {
        (self.observe)(Event::Building(place));
        let mut result = match self
            .cores
            .beside_others(|| self.toolchains.build(path, &self.order))
            .0
        {
            Ok(Ok(built)) => Subject::new(self, place, path, built).judge()?,
            Ok(Err(failure)) => self.not_compiled(path, failure),
            // Too large a source, say: the contestant's fault, as a compiler's refusal is.
            Err(Error::Usage(cause)) if std::fs::File::open(path).is_ok() => self.not_compiled(
                path,
                CompileFailure {
                    cause: Some(cause),
                    ..CompileFailure::default()
                },
            ),
            Err(error) => return Err(error),
        };
        let never_worked = result.verdict == Verdict::CompileError
            || (result.verdict == Verdict::RuntimeError && result.cases_run == 1);
        if never_worked {
            self.cores
                .beside_others(|| self.toolchains.self_test(path, &self.order))
                .0?;
        }
        result.notes.dedup();
        Ok(result)
    }

    fn not_compiled(&self, path: &Path, failure: CompileFailure) -> CandidateResult {
        let mut notes = failure.notes;
        if notes.is_empty() {
            notes.extend(hints::denial(&failure.output, self.toolchains.machine()));
        }
        CandidateResult {
            message: failure.cause,
            line: failure.line,
            compiler_output: Some(failure.output).filter(|output| !output.is_empty()),
            notes,
            ..CandidateResult::new(path.display().to_string(), Verdict::CompileError)
        }
    }
}

/// A lock that is poisoned still guards good data: a panic elsewhere ends the run in any case.
pub fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
