//! Judges candidates: build, run on each case, check, and investigate the first failure.
//! Knows no fish and no terminal.

mod attempt;
mod beyond;
mod candidate;
mod case_loop;
mod cases;
mod example;
mod failure;
mod hash_seed;
mod hints;
mod probe;
mod record;
pub mod search;
pub mod shard;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::language::program::{Workbench, in_parallel};
use crate::language::{BuildOptions, CompileFailure, Syntax, symptoms};
use crate::model::{CandidateResult, Case, Event, Suspect, Verdict};
use crate::problem::{LanguageBonus, Problem};
pub use attempt::Attempt;
pub use candidate::{Candidate, WholeRun};
pub use case_loop::Failed;
pub use cases::{Cases, Quota};
pub use failure::CONFIRMING_RUNS;

/// Everything that is the same for all the candidates of a run.
#[derive(Clone)]
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub cases: Cases<'a>,
    pub bench: Workbench,
    /// What some languages get beyond the limits of `bench`.
    pub bonuses: &'a [LanguageBonus],
    pub shrink: bool,
    /// Run every stored case, each in a fresh process, whatever fails.
    pub keep_going: bool,
    pub hack: bool,
    /// Nobody set the time limit, so it may not be the problem's.
    pub time_limit_is_default: bool,
    /// Search from the stored cases where the problem generates none.
    pub mutates_stored_cases: bool,

    pub replay: bool,
    /// The flags with which `judge shrink` shows a failure again.
    pub flags_to_repeat: Vec<String>,
    pub observe: &'a (dyn Fn(Event<'_>) + Sync),
}

impl Judge<'_> {
    /// The results in order, each with its candidate's place. After an interrupt, some are missing.
    pub fn judge(&self, candidates: &[&Path]) -> Vec<(usize, CandidateResult)> {
        let next = AtomicUsize::new(0);
        let work = |_core| {
            let mut results = Vec::new();
            loop {
                let place = next.fetch_add(1, Ordering::Relaxed);
                let Some(path) = candidates.get(place) else {
                    return results;
                };
                let mut result = match self
                    .for_candidate(path)
                    .judge_with_a_sound_cache(place, path)
                {
                    // The signal may have reached the candidate too.
                    _ if interrupt::check().is_err() => return results,
                    Ok(result) => result,
                    Err(error) => {
                        CandidateResult::unjudged(path.display().to_string(), &error.to_string())
                    }
                };
                result.problem.clone_from(&self.problem.name);
                (self.observe)(Event::Finished(place, &result));
                results.push((place, result));
            }
        };
        // A worker that runs out of candidates frees its core for the cases of another.
        let cores: Vec<_> = candidates
            .iter()
            .map_while(|_| self.bench.cores.claim())
            .collect();
        let mut results = in_parallel(cores, work).concat();
        results.sort_by_key(|(place, _)| *place);
        results
    }

    /// With the limits that hold for the language of `path`.
    pub fn for_candidate(&self, path: &Path) -> Self {
        let mut judge = Self {
            bonuses: &[],
            ..self.clone()
        };
        let own = self
            .bonuses
            .iter()
            .find(|it| it.language == Syntax::of(path).name());
        own.inspect(|bonus| bonus.ease(&mut judge.bench.options.limits));
        judge
    }

    /// For running it on chosen cases.
    pub fn build(&self, path: &Path) -> Result<Result<Candidate<'_>, CompileFailure>> {
        let options = &self.bench.options;
        let build = || self.bench.toolchains.build(path, options);
        let built = self.bench.cores.beside_others(build).0?;
        Ok(built.map(|built| Candidate::new(self, 0, path, built, options)))
    }

    /// The candidate at `path` as if it held `text`, under these options.
    pub fn variant(
        &self,
        path: &Path,
        text: String,
        options: &BuildOptions,
    ) -> Result<Result<Candidate<'_>, CompileFailure>> {
        let build = || self.bench.build_variant(path, text, options);
        let built = self.bench.cores.beside_others(build).0?;
        Ok(built.map(|built| Candidate::new(self, 0, path, built, options).into_variant()))
    }

    /// The line at which a text crashes on a case, and what was said of it. A sanitized build stops
    /// at the first bad index or overflow, which may be long before the crash.
    pub fn crash_line(&self, path: &Path, text: &str, case: &Case) -> Result<Option<Suspect>> {
        let options = BuildOptions {
            sanitize: true,
            ..self.bench.options.clone()
        };
        let Ok(candidate) = self.variant(path, text.to_owned(), &options)? else {
            return Ok(None);
        };
        let attempt = candidate.fresh(case, || false)?;
        let names = &candidate.program.built.names;
        let line = names.blamed_line(&names.restore(&attempt.run.stderr));
        let message = attempt
            .message
            .filter(|_| attempt.verdict == Verdict::RuntimeError);
        Ok(line.zip(message).map(|(line, message)| Suspect {
            line,
            reason: names.restore(&message),
        }))
    }

    /// A cache that is deleted during a run takes programs away from under it, which is never
    /// the candidate's fault.
    fn judge_with_a_sound_cache(&self, place: usize, path: &Path) -> Result<CandidateResult> {
        let attempt = || match self.judge_one(place, path) {
            Ok(result) if result.verdict == Verdict::Accepted => Ok(Ok(result)),
            other => self.bench.toolchains.check_cache().map(|()| other),
        };
        attempt().or_else(|_| attempt())?
    }

    fn judge_one(&self, place: usize, path: &Path) -> Result<CandidateResult> {
        (self.observe)(Event::Building(place));
        let Workbench {
            toolchains,
            options,
            cores,
            ..
        } = &self.bench;
        let mut result = match self.build(path) {
            Ok(Ok(mut candidate)) => {
                candidate.place = place;
                candidate.conclude()?
            }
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
            notes.extend(symptoms::advice(
                &failure.output,
                self.bench.toolchains.machine().is_sandboxed(),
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
