//! Further runs of a solution that has failed, as shrinking and diagnosis see them: a [`Probe`]
//! with one budget for both.

use std::time::Duration;

use super::attempt::{Attempt, Failed};
use super::runner::{Runner, Variation};
use crate::base::budget::checks;
use crate::base::budget::failure::{
    DRAFT_BYTE_COST, LONG_TIMEOUTS, STALLED_TIME, TIMEOUTS, UNREADABLE_BYTES, WARM_TIMEOUTS,
};
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::base::text;
use crate::input::schedule::Patience;
use crate::input::shrink::{Observation, Probe, Stop};
use crate::language::Checking;
use crate::language::program::{Manner, Process};
use crate::model::{Case, Verdict};
use crate::problem::limits::LONG_INPUT;

const OUTPUT_KEPT: usize = 256;
/// Longer inputs are of no use to a diagnosis, and are not remembered.
pub const LONGEST_REMEMBERED: usize = 4096;

pub struct Experiments {
    original: Failed,
    /// Warm only if a warm run shows the failure too.
    pub process: Process,
    timeouts_left: usize,
    long_timeouts_left: usize,
    time_left: Option<Duration>,
    /// The length of a failing input, and the time since without one that is much shorter.
    stalled: (usize, Duration),
    /// Of input, for a checked build or a twin.
    bytes_left: Option<usize>,
    pub history: Vec<(String, Observation)>,
}

struct BudgetedProbe<'a> {
    experiments: &'a mut Experiments,
    runner: &'a Runner<'a>,
    runs_left: usize,
}

impl Experiments {
    pub fn new(runner: &Runner<'_>, original: &Failed, process: Process) -> Self {
        // By the verdict and not by the process, so that every engine takes the same path.
        let may_be_warm = original.attempt.verdict != Verdict::TimeLimit;
        let mut experiments = Self {
            original: original.clone(),
            process,
            timeouts_left: TIMEOUTS - 1 - if may_be_warm { WARM_TIMEOUTS } else { 0 },
            long_timeouts_left: LONG_TIMEOUTS,
            time_left: runner.job.problem.scale.shrink_time,
            bytes_left: (!runner.is_plain()).then_some(checks::SHRINK_BYTES),
            stalled: (original.case.input.len(), Duration::ZERO),
            history: Vec::new(),
        };
        experiments.remember(&original.case.input, &original.attempt);
        experiments
    }

    /// Lends `work` a probe for at most `runs` runs, and says how many it used.
    pub fn spend<T>(
        &mut self,
        runner: &Runner<'_>,
        runs: usize,
        work: impl FnOnce(&mut dyn Probe) -> T,
    ) -> (T, usize) {
        let mut probe = BudgetedProbe {
            experiments: self,
            runner,
            runs_left: runs,
        };
        (work(&mut probe), runs - probe.runs_left)
    }

    fn remember(&mut self, input: &str, attempt: &Attempt) -> Observation {
        let start = &attempt.run.stdout[..attempt.run.stdout.len().min(OUTPUT_KEPT)];
        let observation = Observation {
            verdict: attempt.verdict,
            output: text::start_of(&String::from_utf8_lossy(start), OUTPUT_KEPT).to_owned(),
            same_failure: attempt.fails_like(&self.original.attempt),
        };
        if input.len() <= LONGEST_REMEMBERED {
            self.history.push((input.to_owned(), observation.clone()));
        }
        observation
    }

    fn attempt(&self, runner: &Runner<'_>, input: &str) -> Result<Attempt> {
        let mut case = Case::new("", input.to_owned(), None);
        case.group.clone_from(&self.original.case.group);
        // A failure on an input with no answer needs none.
        if self.original.case.expected.is_some() {
            case = runner.with_answer(case, Patience::Generous)?;
            if case.expected.is_none() {
                return Err(Error::Judge("the reference gave out".to_owned()));
            }
        }
        runner.run(&case, Manner::experiment(self.process), Variation::terse())
    }

    fn observe(&mut self, runner: &Runner<'_>, input: &str) -> Result<Observation> {
        let before = Meter::current().read();
        let attempt = self.attempt(runner, input);
        let taken = Meter::current().read() - before;
        self.time_left = self.time_left.map(|left| left.saturating_sub(taken));
        self.stalled.1 += taken + DRAFT_BYTE_COST * input.len() as u32;
        let least = match runner.syntax.checking() {
            Checking::Everything => checks::NATIVE_RUN_BYTES,
            Checking::Overflow | Checking::Nothing => checks::MANAGED_RUN_BYTES,
        };
        self.bytes_left = (self.bytes_left).map(|left| left.saturating_sub(input.len().max(least)));
        match attempt {
            Ok(attempt) => {
                let (time, limit) = (attempt.run.time, attempt.limits.cpu);
                let timed_out = time > limit || attempt.verdict == Verdict::TimeLimit;
                self.timeouts_left -= usize::from(timed_out);
                if self.original.attempt.verdict == Verdict::TimeLimit && input.len() > LONG_INPUT {
                    self.long_timeouts_left -= usize::from(time > limit / 2);
                }
                let observation = self.remember(input, &attempt);
                if observation.same_failure && input.len() <= self.stalled.0 / 4 * 3 {
                    self.stalled = (input.len(), Duration::ZERO);
                }
                Ok(observation)
            }
            Err(Error::Interrupted) => Err(Error::Interrupted),
            // The failure already stands, so a reference that fails on a shrunk input only rules
            // that input out. It may have hung, so it is charged as a time-out.
            Err(_) => {
                self.timeouts_left -= 1;
                Ok(Observation::nothing())
            }
        }
    }
}

impl Probe for BudgetedProbe<'_> {
    fn run(&mut self, input: &str) -> Result<Observation, Stop> {
        let experiments = &mut *self.experiments;
        let counts = [
            self.runs_left,
            experiments.timeouts_left,
            experiments.long_timeouts_left,
            experiments.bytes_left.unwrap_or(usize::MAX),
        ];
        let has_stalled =
            experiments.stalled.0 > UNREADABLE_BYTES && experiments.stalled.1 > STALLED_TIME;
        if counts.contains(&0) || has_stalled || experiments.time_left == Some(Duration::ZERO) {
            return Err(Stop::Budget);
        }
        self.runs_left -= 1;
        Ok(experiments.observe(self.runner, input)?)
    }

    fn runs_left(&self) -> usize {
        self.runs_left
    }

    fn timeouts_left(&self) -> usize {
        self.experiments.timeouts_left
    }
}
