//! The verdict of one run.

use crate::error::Result;
use crate::exec::{Ending, Excess, Limits, Run};
use crate::language::symptoms::{
    Crash, crash, lost_a_thread, overflowed_its_stack, ran_out_of_memory,
};
use crate::model::Case;
use crate::model::Verdict;
use crate::problem::{Evaluator, Judgement};
use crate::program::Reading;
use crate::text;
use crate::units::show_duration;

/// One run of a candidate on one case.
#[derive(Debug, Clone)]
pub struct Attempt {
    pub verdict: Verdict,
    pub message: Option<String>,
    pub run: Run,
}

impl Attempt {
    pub fn assess(run: Run, limits: &Limits, case: &Case, evaluator: &Evaluator) -> Result<Self> {
        let (verdict, message) = verdict(&run, limits, case, evaluator)?;
        Ok(Self {
            verdict,
            message,
            run,
        })
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// A crash of another kind is another bug, which shrinking must not slip to.
    pub fn fails_like(&self, other: &Self) -> bool {
        let kind = |attempt: &Self| {
            (
                attempt.run.ending,
                crash(&attempt.run.stderr).map(|crash| crash.kind.to_owned()),
            )
        };
        self.verdict == other.verdict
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

fn verdict(
    run: &Run,
    limits: &Limits,
    case: &Case,
    evaluator: &Evaluator,
) -> Result<(Verdict, Option<String>)> {
    let because = |verdict, words: String| Ok((verdict, Some(format!("The program {words}."))));
    let out_of_memory = || {
        because(
            Verdict::MemoryLimit,
            format!("ran out of memory; the limit is {}", limits.memory),
        )
    };
    let ending = || run.ending.in_words(limits);

    match run.ending {
        // Memory comes first: running out of it shows as a crash or as slowness too.
        _ if run.memory > Some(limits.memory) => {
            because(Verdict::MemoryLimit, Excess::Memory.in_words(limits))
        }
        _ if !run.succeeded() && ran_out_of_memory(&run.stderr) => out_of_memory(),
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
        Ending::Exited(0) => match evaluator.check(case, &run.stdout)? {
            Judgement::Right => Ok((Verdict::Accepted, None)),
            Judgement::Wrong(_) if lost_a_thread(run) && ran_out_of_memory(&run.stderr) => {
                out_of_memory()
            }
            Judgement::Wrong(_) if lost_a_thread(run) => crashed(run, "lost a thread".to_owned()),
            Judgement::Wrong(said) => Ok((
                Verdict::WrongAnswer,
                said.map(|said| format!("The checker says: {said}")),
            )),
        },
        Ending::Exited(_) | Ending::Signalled(_) => crashed(run, ending()),
    }
}

fn crashed(run: &Run, how: String) -> Result<(Verdict, Option<String>)> {
    let message = match crash(&run.stderr) {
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
    };
    Ok((Verdict::RuntimeError, Some(message)))
}
