//! The candidate as shrinking and diagnosis see it: a [`Probe`] with a budget.

use std::time::{Duration, Instant};

use super::attempt::Attempt;
use super::candidate::Candidate;
use crate::error::Error;

use crate::model::Verdict;
use crate::shrink::{Observation, Probe, Stop};
use crate::text;

/// So many runs may time out. One is kept to confirm the minimal input.
const TIMEOUTS: usize = 20;
/// A warm host may be lost to a time-out this many times, each before a fresh run.
const WARM_TIMEOUTS: usize = 3;
const OUTPUT_KEPT: usize = 256;
/// Longer inputs are of no use to a diagnosis, and are not remembered.
pub const LONGEST_REMEMBERED: usize = 4096;

pub struct CandidateProbe<'a> {
    candidate: &'a Candidate<'a>,
    /// Whether a warm run shows the failure too.
    may_run_warm: bool,
    original: &'a Attempt,
    runs_left: usize,
    timeouts_left: usize,
    time_left: Option<Duration>,
    pub history: Vec<(String, Observation)>,
}

impl<'a> CandidateProbe<'a> {
    pub fn new(candidate: &'a Candidate<'a>, may_run_warm: bool, original: &'a Attempt) -> Self {
        // By the verdict and not by the engine, so that every engine takes the same path.
        let may_be_warm = original.verdict != Verdict::TimeLimit;
        let timeouts_left = TIMEOUTS - 1 - if may_be_warm { WARM_TIMEOUTS } else { 0 };
        Self {
            candidate,
            may_run_warm,
            original,
            runs_left: 0,
            timeouts_left,
            time_left: candidate.judge.problem.scale.shrink_time,
            history: Vec::new(),
        }
    }

    /// Lends the probe for at most `runs` runs, and says how many were used.
    pub fn spend<T>(&mut self, runs: usize, work: impl FnOnce(&mut Self) -> T) -> (T, usize) {
        self.runs_left = runs;
        (work(self), runs - self.runs_left)
    }

    pub fn remember(&mut self, input: &str, attempt: &Attempt) -> Observation {
        let start = &attempt.run.stdout[..attempt.run.stdout.len().min(OUTPUT_KEPT)];
        let observation = Observation {
            verdict: attempt.verdict,
            output: text::start_of(&String::from_utf8_lossy(start), OUTPUT_KEPT).to_owned(),
            same_failure: attempt.fails_like(self.original),
        };
        if input.len() <= LONGEST_REMEMBERED {
            self.history.push((input.to_owned(), observation.clone()));
        }
        observation
    }

    fn attempt(&mut self, input: &str) -> Result<Attempt, Error> {
        let asked = Instant::now();
        let case = self.candidate.judge.problem.case("", input.to_owned())?;
        let answering = asked.elapsed();
        let warm = if self.may_run_warm {
            self.candidate.warm(&case)?
        } else {
            None
        };
        let attempt = match warm {
            Some(attempt) => attempt,
            None => self.candidate.fresh(&case, || false)?,
        };
        let taken = answering + attempt.run.time;
        self.time_left = self.time_left.map(|left| left.saturating_sub(taken));
        Ok(attempt)
    }
}

impl Probe for CandidateProbe<'_> {
    fn run(&mut self, input: &str) -> Result<Observation, Stop> {
        if self.runs_left == 0 || self.timeouts_left == 0 || self.time_left == Some(Duration::ZERO)
        {
            return Err(Stop::Budget);
        }
        self.runs_left -= 1;
        match self.attempt(input) {
            Ok(attempt) => {
                self.timeouts_left -= usize::from(
                    attempt.run.time > self.candidate.program.limits().cpu
                        || attempt.verdict == Verdict::TimeLimit,
                );
                Ok(self.remember(input, &attempt))
            }
            Err(Error::Interrupted) => Err(Error::Interrupted.into()),
            // The failure already stands, so a reference that balks at a shrunk input only
            // rules that input out. It may have hung, so it is charged as a time-out.
            Err(_) => {
                self.timeouts_left -= 1;
                Ok(Observation::nothing())
            }
        }
    }

    fn runs_left(&self) -> usize {
        self.runs_left
    }

    fn timeouts_left(&self) -> usize {
        self.timeouts_left
    }
}
