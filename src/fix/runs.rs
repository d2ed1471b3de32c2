//! All that the search asks of the engine: builds of other texts, single runs and whole runs.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};
use crate::base::units::Bytes;
use crate::engine::{Attempt, Candidate, Cases, Judge, Quota, WholeRun};
use crate::fix::edits::SWITCH_FILE;
use crate::input::schedule::Patience;
use crate::language::program::{Streams, in_parallel};
use crate::language::{CompileFailure, Syntax};
use crate::model::{CandidateResult, Case};
use crate::problem::case_files;

/// Generated for a whole run, however few the user asked for.
const LEAST_GENERATED: u64 = 100;
const USUALLY_GENERATED: u64 = 1000;
const GUIDED_SEARCH_TIME: Duration = Duration::from_secs(15);
/// With a slow program one whole run outlasts the search. So until an edit has passed, the cases of
/// a run that starts in time may go on for this long after it.
const OVERTIME: Duration = Duration::from_secs(60);
/// Of the run's cases, the evidence takes so many in a row and then every few, up to a limit.
const IN_A_ROW: u64 = 150;
const STRIDE: u64 = 5;
const MOST_EVIDENCE: usize = 320;
/// An edit that prints without end is stopped this far beyond the longest answer.
const SPARE_OUTPUT: Bytes = Bytes::mib(1);

/// Of the cases that are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sizes {
    Modest,
    Any,
}

/// What a build is allowed, where it is less than the candidate is.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    pub cpu: Duration,
    pub longest_answer: usize,
}

/// A build of another text than the file's.
pub struct Variant<'a>(Candidate<'a>);

impl Variant<'_> {
    /// Warm where it can be, and not confirmed.
    pub fn run(&self, case: &Case, switch: Option<&str>) -> Result<Attempt> {
        let file = switch.map(|switch| (Path::new(SWITCH_FILE), switch.as_bytes()));
        self.0.quick(case, file.as_slice())
    }
}

#[derive(Clone)]
pub struct Runs<'a> {
    pub judge: &'a Judge<'a>,
    /// With cases of a seed that the search never sees.
    verifier: Judge<'a>,
    pub path: &'a Path,
    pub syntax: Syntax,
    /// The text of the file.
    pub original: &'a str,
    /// Of the present step of the search.
    deadline: Instant,
    /// Of the whole search.
    end: Instant,
    has_passed: Arc<AtomicBool>,
}

impl<'a> Runs<'a> {
    pub fn new(judge: &'a Judge<'a>, path: &'a Path, original: &'a str, time: Duration) -> Self {
        let generates = judge.problem.generator.is_some() && judge.problem.judges_new_inputs();
        let count = judge
            .cases
            .quota
            .count
            .unwrap_or(USUALLY_GENERATED)
            .max(LEAST_GENERATED);
        let quota = if generates {
            Quota {
                count: Some(count),
                time: None,
            }
        } else {
            Quota::NONE
        };
        let stored = judge
            .cases
            .handcrafted()
            .iter()
            .map(|case| Case::clone(case))
            .collect();
        let verifier = Judge {
            cases: Cases::new(judge.problem, stored, judge.cases.seed ^ 1 << 20, quota)
                .for_many_candidates()
                .with_the_large_last(),
            keep_going: false,
            observe: &|_| {},
            ..judge.clone()
        };
        let end = Instant::now() + time;
        Self {
            judge,
            verifier,
            path,
            syntax: Syntax::of(path),
            original,
            deadline: end,
            end,
            has_passed: Arc::default(),
        }
    }

    pub fn for_at_most(&self, time: Duration) -> Self {
        Self {
            deadline: self.deadline.min(Instant::now() + time),
            ..self.clone()
        }
    }

    /// For work that is worth more than the share of the step that it came up in.
    pub fn to_the_end(&self) -> Self {
        Self {
            deadline: self.end,
            ..self.clone()
        }
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// The cores that [`Self::each`] would use now.
    pub fn jobs(&self) -> usize {
        1 + std::iter::from_fn(|| self.judge.bench.cores.claim())
            .collect::<Vec<_>>()
            .len()
    }

    /// Does the work for each item, on all free cores. None for those that the time did not reach.
    pub fn each<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<U> + Sync,
    ) -> Result<Vec<Option<U>>> {
        let next = AtomicUsize::new(0);
        let worker = |_core| {
            let mut done = Vec::new();
            while !self.time_left().is_zero()
                && let place = next.fetch_add(1, Relaxed)
                && let Some(item) = items.get(place)
            {
                done.push((
                    place,
                    work(item).inspect_err(|_| next.store(items.len(), Relaxed))?,
                ));
            }
            Ok(done)
        };
        let helpers = (1..items.len())
            .map_while(|_| self.judge.bench.cores.claim())
            .map(Some);
        let mut outcomes: Vec<Option<U>> = items.iter().map(|_| None).collect();
        for done in in_parallel([None].into_iter().chain(helpers), worker) {
            let done: Result<_> = done;
            done?
                .into_iter()
                .for_each(|(place, outcome)| outcomes[place] = Some(outcome));
        }
        Ok(outcomes)
    }

    /// Whether the problem has its solutions read or write files.
    pub fn uses_files(&self) -> bool {
        self.judge.problem.streams != Streams::default()
    }

    /// How many different inputs have answers, if no more can be made.
    pub fn only_stored_cases(&self) -> Option<usize> {
        let answered = self
            .verifier
            .cases
            .handcrafted()
            .iter()
            .filter(|case| case.expected.is_some());
        let inputs: std::collections::HashSet<&str> =
            answered.map(|case| case.input.as_str()).collect();
        (self.verifier.cases.quota.count == Some(0)).then_some(inputs.len())
    }

    /// A spread of the run's cases. None after the last.
    pub fn case(&self, place: usize, sizes: Sizes) -> Result<Option<Arc<Case>>> {
        let cases = &self.judge.cases;
        let mut index = place as u64 + (place as u64).saturating_sub(IN_A_ROW) * (STRIDE - 1);
        let large = cases.large();
        if sizes == Sizes::Modest && index >= large.start {
            index += large.end - large.start;
        }
        let generates = self.only_stored_cases().is_none();
        let exists = place < MOST_EVIDENCE && (generates || cases.is_handcrafted(index));
        exists.then(|| cases.get(index)).transpose()
    }

    fn saved_case(&self, path: &Path) -> Result<Option<Arc<Case>>> {
        let problem = self.judge.problem;
        match case_files::read_input(path, problem) {
            Err(Error::Usage(_)) => Ok(None),
            input => Ok(Some(Arc::new(problem.case_within(
                "a saved failure",
                input?,
                Patience::Brief,
            )?))),
        }
    }

    pub fn build(
        &self,
        text: &str,
        allowance: Option<Allowance>,
    ) -> Result<Result<Variant<'a>, CompileFailure>> {
        let mut options = self.judge.bench.options.clone();
        if let Some(Allowance {
            cpu,
            longest_answer,
        }) = allowance
        {
            options.limits.cpu = options.limits.cpu.min(cpu);
            options.limits.stdout = options
                .limits
                .stdout
                .min(Bytes(4 * longest_answer as u64 + SPARE_OUTPUT.0));
        }
        Ok(self
            .judge
            .variant(self.path, text.to_owned(), &options)?
            .map(Variant))
    }

    /// As `judge run` would judge a file of this text, with the `known` cases first. None if it does
    /// not build.
    pub fn whole_run(&self, text: &str, known: &[Arc<Case>]) -> Result<Option<WholeRun>> {
        let left = self.time_left();
        if left.is_zero() {
            return Ok(Some(WholeRun::OutOfTime));
        }
        let (for_cases, for_search) = if self.has_passed.load(Relaxed) {
            (left / 2, GUIDED_SEARCH_TIME.min(left / 2))
        } else {
            (left + OVERTIME, GUIDED_SEARCH_TIME)
        };
        let started = Instant::now();
        let mut judge = self.verifier.clone();
        judge.cases.quota.time = Some(for_search);
        let Ok(mut candidate) = judge.variant(self.path, text.to_owned(), &judge.bench.options)?
        else {
            return Ok(None);
        };
        candidate.replays = known.to_vec();
        if judge.problem.takes_new_inputs() {
            for path in judge.bench.store.newest_inputs(self.path) {
                let is_new =
                    |saved: &Arc<Case>| known.iter().all(|known| known.input != saved.input);
                candidate
                    .replays
                    .extend(self.saved_case(&path)?.filter(is_new));
            }
        }
        let outcome = candidate.whole_run(started + for_cases)?;
        if matches!(outcome, WholeRun::Passed(_)) {
            // A later fix may be ranked first, so it must not get by on a shorter search.
            if for_search < GUIDED_SEARCH_TIME && started.elapsed() >= for_search {
                return Ok(Some(WholeRun::OutOfTime));
            }
            self.has_passed.store(true, Relaxed);
        }
        Ok(Some(outcome))
    }

    /// Shrinks and explains the failure of a text on a case.
    pub fn investigate(&self, text: &str, case: &Case) -> Result<Option<CandidateResult>> {
        let judge = Judge {
            cases: Cases::new(
                self.judge.problem,
                vec![case.clone()],
                self.judge.cases.seed,
                Quota::NONE,
            ),
            replay: false,
            hack: false,
            ..self.verifier.clone()
        };
        let candidate = judge.variant(self.path, text.to_owned(), &judge.bench.options)?;
        candidate.ok().map(Candidate::conclude).transpose()
    }
}
