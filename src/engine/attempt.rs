//! The verdict of one run.

use crate::base::error::Result;
use crate::exec::{Ending, Excess, Limits, Run, Transcript};
use crate::language::symptoms::{
    Crash, crash, lost_a_thread, overflowed_its_stack, ran_out_of_memory,
};

use crate::base::text;
use crate::base::units::show_duration;
use crate::language::program::Reading;
use crate::model::Verdict;
use crate::problem::Judgement;

/// One run of a candidate on one case.
#[derive(Debug, Clone)]
pub struct Attempt {
    pub verdict: Verdict,
    pub message: Option<String>,
    pub run: Run,
    pub points: Option<f64>,
    /// Of a pass: why it may not be deserved.
    pub doubt: Option<String>,
    pub transcript: Option<Transcript>,
}

impl Attempt {
    /// `judge` is asked only of a run that ended well. Its remarks are those of the `speaker`.
    pub fn assess(
        run: Run,
        limits: &Limits,
        speaker: &str,
        judge: impl FnOnce(&Run) -> Result<Judgement>,
    ) -> Result<Self> {
        match fault(&run, limits) {
            Some((verdict, message)) => Ok(Self::new(verdict, Some(message), run)),
            None => Ok(Self::judged(judge(&run)?, speaker, run, limits)),
        }
    }

    pub fn judged(judgement: Judgement, speaker: &str, run: Run, limits: &Limits) -> Self {
        let Judgement {
            is_right,
            remark,
            points,
        } = judgement;
        if is_right {
            return Self {
                points,
                doubt: remark,
                ..Self::new(Verdict::Accepted, None, run)
            };
        }
        let (verdict, message) = match lost_a_thread(&run) {
            true if ran_out_of_memory(&run.stderr) => {
                (Verdict::MemoryLimit, Some(out_of_memory(limits)))
            }
            true => (Verdict::RuntimeError, Some(crashed(&run, "lost a thread"))),
            false => (
                Verdict::WrongAnswer,
                remark.map(|said| format!("The {speaker} says: {said}")),
            ),
        };
        Self {
            points,
            ..Self::new(verdict, message, run)
        }
    }

    fn new(verdict: Verdict, message: Option<String>, run: Run) -> Self {
        Self {
            verdict,
            message,
            run,
            points: None,
            doubt: None,
            transcript: None,
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// A crash of another kind is another bug, which shrinking must not slip to. Nor may a time-out
    /// slip to the edge of the limit, where it would not repeat.
    pub fn fails_like(&self, other: &Self) -> bool {
        let kind = |attempt: &Self| {
            (
                attempt.run.ending,
                crash(&attempt.run.stderr).map(|crash| crash.kind.to_owned()),
            )
        };
        let is_near_miss =
            self.verdict == Verdict::TimeLimit && self.run.ending != other.run.ending;
        self.verdict == other.verdict
            && !is_near_miss
            && (self.verdict != Verdict::RuntimeError || kind(self) == kind(other))
    }
}

impl Reading for Attempt {
    fn is_routine(&self) -> bool {
        self.passed()
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.verdict == other.verdict
    }
}

/// What the run did wrong, whatever it printed.
fn fault(run: &Run, limits: &Limits) -> Option<(Verdict, String)> {
    let because = |verdict, words: String| Some((verdict, format!("The program {words}.")));
    let ending = || run.ending.in_words(limits);

    match run.ending {
        // Memory comes first: running out of it shows as a crash or as slowness too.
        _ if run.memory > Some(limits.memory) => {
            because(Verdict::MemoryLimit, Excess::Memory.in_words(limits))
        }
        _ if !run.succeeded() && ran_out_of_memory(&run.stderr) => {
            Some((Verdict::MemoryLimit, out_of_memory(limits)))
        }
        Ending::Exceeded(Excess::Memory) => because(Verdict::MemoryLimit, ending()),
        Ending::Exceeded(Excess::Stdout | Excess::Stderr | Excess::Scratch) => {
            because(Verdict::OutputLimit, ending())
        }
        Ending::Exceeded(Excess::Tasks) => because(Verdict::RuntimeError, ending()),
        _ if !run.succeeded() && overflowed_its_stack(&run.stderr) => {
            because(Verdict::RuntimeError, "overflowed its stack".to_owned())
        }
        Ending::Exceeded(Excess::Cpu | Excess::Wall) => because(Verdict::TimeLimit, ending()),
        _ if run.time > limits.cpu => because(
            Verdict::TimeLimit,
            format!(
                "took {}; the limit is {}",
                show_duration(run.time),
                show_duration(limits.cpu)
            ),
        ),
        Ending::Exited(0) => None,
        Ending::Exited(_) | Ending::Signalled(_) => {
            Some((Verdict::RuntimeError, crashed(run, &ending())))
        }
    }
}

fn out_of_memory(limits: &Limits) -> String {
    format!(
        "The program ran out of memory; the limit is {}.",
        limits.memory
    )
}

fn crashed(run: &Run, how: &str) -> String {
    match crash(&run.stderr) {
        Some(Crash {
            words,
            by_sanitizer: true,
            ..
        }) => format!(
            "The sanitizer found a fault: {}",
            text::start_of(words, 200)
        ),
        Some(Crash { words, .. }) => format!("The program {how}: {}", text::start_of(words, 200)),
        None => format!("The program {how}."),
    }
}
