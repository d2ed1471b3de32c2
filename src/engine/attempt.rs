//! The verdict of one run.

use std::sync::Arc;

use crate::base::error::Result;
use crate::base::text;
use crate::exec::{Ending, Excess, Limits, Run, Transcript};
use crate::language::program::{Process, Reading};
use crate::language::symptoms::{crash, lost_a_thread, overflowed_its_stack, ran_out_of_memory};
use crate::model::note::{Cause, Note, Role};
use crate::model::{Case, FindingKind, Sighting, Verdict};
use crate::problem::Ruling;

/// One run of a solution on one case. Its standard error names the user's own file.
#[derive(Debug, Clone)]
pub struct Attempt {
    pub verdict: Verdict,
    pub cause: Option<Cause>,
    pub run: Run,
    pub process: Process,
    pub limits: Limits,
    pub points: Option<f64>,
    /// Of a pass: why it may not be deserved.
    pub doubt: Option<Note>,
    pub transcript: Option<Transcript>,
    /// What a checked build has reported.
    pub sightings: Vec<Sighting>,
}

/// A failure in a fresh process.
#[derive(Debug, Clone)]
pub struct Failed {
    /// Among this solution's cases, its saved failures included.
    pub turn: u64,
    /// Among the cases of the whole run, whichever shard has them.
    pub index: u64,
    pub case: Arc<Case>,
    pub attempt: Attempt,
}

impl Attempt {
    /// By the limits and the way in which it ended. Its output has not been looked at.
    pub(super) fn of(run: Run, process: Process, limits: Limits) -> Self {
        let (verdict, cause) = fault(&run, &limits).unzip();
        Self {
            verdict: verdict.unwrap_or(Verdict::Accepted),
            cause,
            run,
            process,
            limits,
            points: None,
            doubt: None,
            transcript: None,
            sightings: Vec::new(),
        }
    }

    /// Takes the ruling of a `judge` on its output, in place of any verdict so far.
    pub(super) fn rule(
        &mut self,
        judge: Role,
        ruling: impl FnOnce(&Run) -> Result<Ruling>,
    ) -> Result<()> {
        let (ruling, run) = (ruling(&self.run)?, &self.run);
        (self.verdict, self.cause) = match lost_a_thread(run) {
            _ if ruling.is_right => (Verdict::Accepted, None),
            true if ran_out_of_memory(&run.stderr) => {
                let limit = self.limits.memory;
                (Verdict::MemoryLimit, Some(Cause::OutOfMemory { limit }))
            }
            true => (
                Verdict::RuntimeError,
                Some(crashed(run, |said| Cause::LostThread { said })),
            ),
            false => {
                let cause = ruling
                    .remark
                    .map(|said| Cause::Rejected { by: judge, said });
                (Verdict::WrongAnswer, cause)
            }
        };
        (self.points, self.doubt) = (ruling.points, ruling.doubt.map(Note::from));
        Ok(())
    }

    pub fn sighting(&self, kind: FindingKind) -> Option<&Sighting> {
        (self.sightings.iter()).find(|it| FindingKind::of(&it.misstep) == kind)
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// A crash of another kind is another bug, which shrinking must not slip to. Nor may a time-out
    /// slip to the edge of the limit, where it would not repeat.
    pub fn fails_like(&self, other: &Self) -> bool {
        let kind = |attempt: &Self| {
            let crash = crash(&attempt.run.stderr).map(|crash| crash.kind.to_owned());
            let is_bad_write = attempt.sighting(FindingKind::OutOfBoundsWrite).is_some();
            (!is_bad_write).then_some((attempt.run.ending, crash))
        };
        let is_near_miss =
            self.verdict == Verdict::TimeLimit && self.run.ending != other.run.ending;
        self.verdict == other.verdict
            && !is_near_miss
            && (self.verdict != Verdict::RuntimeError || kind(self) == kind(other))
    }
}

impl Reading for Attempt {
    fn process(&self) -> Process {
        self.process
    }

    fn is_routine(&self) -> bool {
        self.passed() && self.sightings.is_empty()
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.verdict == other.verdict && self.is_routine() == other.is_routine()
    }
}

/// What the run did wrong, whatever it printed.
fn fault(run: &Run, limits: &Limits) -> Option<(Verdict, Cause)> {
    let ended = |ending: Ending, said| Cause::Ended {
        how: ending.in_words(limits),
        said,
    };
    let by_ending = |verdict| Some((verdict, ended(run.ending, None)));

    match run.ending {
        // Memory comes first: running out of it shows as a crash or as slowness too.
        _ if run.memory > Some(limits.memory) => {
            let cause = ended(Ending::Exceeded(Excess::Memory), None);
            Some((Verdict::MemoryLimit, cause))
        }
        _ if !run.succeeded() && ran_out_of_memory(&run.stderr) => {
            let limit = limits.memory;
            Some((Verdict::MemoryLimit, Cause::OutOfMemory { limit }))
        }
        Ending::Exceeded(Excess::Memory) => by_ending(Verdict::MemoryLimit),
        Ending::Exceeded(Excess::Stdout | Excess::Stderr | Excess::Scratch) => {
            by_ending(Verdict::OutputLimit)
        }
        Ending::Exceeded(Excess::Tasks) => by_ending(Verdict::RuntimeError),
        _ if !run.succeeded() && overflowed_its_stack(&run.stderr) => {
            Some((Verdict::RuntimeError, Cause::StackOverflow))
        }
        Ending::Exceeded(Excess::Cpu | Excess::Wall) => by_ending(Verdict::TimeLimit),
        _ if run.time > limits.cpu => {
            let (time, limit) = (run.time, limits.cpu);
            Some((Verdict::TimeLimit, Cause::TooSlow { time, limit }))
        }
        Ending::Exited(0) => None,
        Ending::Exited(_) | Ending::Signalled(_) => Some((
            Verdict::RuntimeError,
            crashed(run, |said| ended(run.ending, said)),
        )),
    }
}

/// `cause` is given the words in which the runtime named the crash, unless a sanitizer did.
fn crashed(run: &Run, cause: impl FnOnce(Option<String>) -> Cause) -> Cause {
    let Some(crash) = crash(&run.stderr) else {
        return cause(None);
    };
    let said = text::start_of(crash.words, 200).to_owned();
    match crash.by_sanitizer {
        true => Cause::Sanitizer { said },
        false => cause(Some(said)),
    }
}
