//! The candidate as shrinking and diagnosis see it: a [`Probe`] with a budget.

use std::time::{Duration, Instant};

use super::attempt::Attempt;
use super::candidate::Candidate;
use super::case_loop::Failed;
use crate::base::error::Error;
use crate::model::Case;

use crate::base::text;
use crate::input::shrink::{Observation, Probe, Stop};
use crate::model::Verdict;

/// So many runs may time out. One is kept to confirm the minimal input.
const TIMEOUTS: usize = 20;
/// A warm host may be lost to a time-out this many times, each before a fresh run.
const WARM_TIMEOUTS: usize = 3;
/// A time-out on an input this long is most likely owed to its size, and a shorter one would only
/// be nearer the limit. An endless loop shows on a short input within so many.
pub const LONG_INPUT: usize = 1024;
const LONG_TIMEOUTS: usize = 2;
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
    long_timeouts_left: usize,
    /// The failure was on an input with no answer, so it needs none.
    needs_answers: bool,
    group: &'a Option<String>,
    time_left: Option<Duration>,
    pub history: Vec<(String, Observation)>,
}

impl<'a> CandidateProbe<'a> {
    pub fn new(
        candidate: &'a Candidate<'a>,
        may_run_warm: bool,
        Failed {
            case,
            attempt: original,
            ..
        }: &'a Failed,
    ) -> Self {
        // By the verdict and not by the engine, so that every engine takes the same path.
        let may_be_warm = original.verdict != Verdict::TimeLimit;
        let timeouts_left = TIMEOUTS - 1 - if may_be_warm { WARM_TIMEOUTS } else { 0 };
        Self {
            candidate,
            may_run_warm,
            original,
            runs_left: 0,
            long_timeouts_left: LONG_TIMEOUTS,
            group: &case.group,
            needs_answers: case.expected.is_some(),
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
        let mut case = Case::new("", input.to_owned(), None);
        if self.needs_answers {
            case = self.candidate.judge.problem.case("", case.input)?;
            case.expected
                .as_ref()
                .ok_or_else(|| Error::Judge("the reference gave out".to_owned()))?;
        }
        case.group.clone_from(self.group);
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
        if self.runs_left == 0
            || self.long_timeouts_left == 0
            || self.timeouts_left == 0
            || self.time_left == Some(Duration::ZERO)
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
                if self.original.verdict == Verdict::TimeLimit && input.len() > LONG_INPUT {
                    self.long_timeouts_left -=
                        usize::from(attempt.run.time > self.candidate.program.limits().cpu / 2);
                }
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
