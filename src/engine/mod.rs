//! Judges candidates: build, run on each case, check, and investigate the first failure.
//! Knows no fish and no terminal.

mod attempt;
mod candidate;
mod case_loop;
mod cases;
mod failure;
mod hints;
mod probe;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::{Error, Result};
use crate::language::CompileFailure;
use crate::model::{CandidateResult, Event, Verdict};
use crate::problem::Problem;
use crate::program::{Workbench, in_parallel};
use candidate::Candidate;
pub use cases::{Cases, Quota};
pub use failure::CONFIRMING_RUNS;

/// Everything that is the same for all the candidates of a run.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub cases: Cases<'a>,
    pub bench: Workbench,
    /// The name under which each input is also put in the program's folder.
    pub input_file: Option<PathBuf>,
    pub shrink: bool,

    pub replay: bool,
    /// The command that shows a failure again, given the candidate and the saved input.
    pub reproduce: &'a (dyn Fn(&Path, &Path) -> String + Sync),
    pub observe: &'a (dyn Fn(Event<'_>) + Sync),
}

impl Judge<'_> {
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
            .map_while(|_| self.bench.cores.claim())
            .collect();
        let batches = in_parallel(cores, work).into_iter();
        let mut results = batches.collect::<Result<Vec<_>>>()?.concat();
        results.sort_by_key(|(place, _)| *place);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    fn judge_one(&self, place: usize, path: &Path) -> Result<CandidateResult> {
        (self.observe)(Event::Building(place));
        let Workbench {
            toolchains,
            options,
            cores,
            ..
        } = &self.bench;
        let mut result = match cores.beside_others(|| toolchains.build(path, options)).0 {
            Ok(Ok(built)) => Candidate::new(self, place, path, built).conclude()?,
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
            cores
                .beside_others(|| toolchains.self_test(path, options))
                .0?;
        }
        result.notes.dedup();
        Ok(result)
    }

    fn not_compiled(&self, path: &Path, failure: CompileFailure) -> CandidateResult {
        let mut notes = failure.notes;
        if notes.is_empty() {
            notes.extend(hints::denial(
                &failure.output,
                self.bench.toolchains.machine(),
            ));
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
