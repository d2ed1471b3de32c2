//! The verdict of one run.

use super::check::{Checker, Judgement};
use crate::error::Result;
use crate::exec::{Ending, Excess, Limits, Run};
use crate::problem::Case;
use crate::text;
use crate::units::show_duration;
use crate::verdict::Verdict;

/// How each runtime says that it could not get memory.
const OUT_OF_MEMORY: &[&str] = &[
    "java.lang.OutOfMemoryError",
    "\nMemoryError",
    "ArrayMemoryError",
    "std::bad_alloc",
    "memory allocation of ",
    "JavaScript heap out of memory",
    "Array buffer allocation failed",
];
const STACK_OVERFLOW: &[&str] = &[
    "java.lang.StackOverflowError",
    "has overflowed its stack",
    "Maximum call stack size",
];

/// One run of a candidate on one case.
#[derive(Debug, Clone)]
pub struct Attempt {
    pub verdict: Verdict,
    pub message: Option<String>,
    pub run: Run,
}

impl Attempt {
    pub fn assess(run: Run, limits: &Limits, case: &Case, checker: &Checker) -> Result<Self> {
        let (verdict, message) = verdict(&run, limits, case, checker)?;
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

fn verdict(
    run: &Run,
    limits: &Limits,
    case: &Case,
    checker: &Checker,
) -> Result<(Verdict, Option<String>)> {
    let says = |signs: &[&str]| signs.iter().any(|sign| run.stderr.contains(sign));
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
        _ if !run.succeeded() && says(OUT_OF_MEMORY) => out_of_memory(),
        Ending::Exceeded(Excess::Memory) => because(Verdict::MemoryLimit, ending()),
        Ending::Exceeded(Excess::Stdout | Excess::Stderr | Excess::Scratch) => {
            because(Verdict::OutputLimit, ending())
        }
        Ending::Exceeded(Excess::Tasks) => because(Verdict::RuntimeError, ending()),
        _ if !run.succeeded() && says(STACK_OVERFLOW) => {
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
        Ending::Exited(0) => match checker.check(case, &run.stdout)? {
            Judgement::Right => Ok((Verdict::Accepted, None)),
            Judgement::Wrong(_) if lost_a_thread(run) && says(OUT_OF_MEMORY) => out_of_memory(),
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

pub fn has_uncaught_exception(stderr: &str) -> bool {
    stderr.lines().any(|line| {
        line.starts_with("Traceback (most recent call last)")
            || line.starts_with("Exception in thread ")
            || line.starts_with("Node.js v")
    })
}

/// Java, Python and Rust exit with 0 though a thread other than the first has crashed.
pub fn lost_a_thread(run: &Run) -> bool {
    run.succeeded()
        && run.stderr.lines().any(|line| {
            line.starts_with("Exception in thread ")
                || (line.starts_with("thread '") && line.contains(" panicked at "))
        })
}

/// The line in which a runtime names a crash.
pub fn crash_in_words(stderr: &str) -> Option<&str> {
    crash(stderr).map(|crash| crash.words)
}

/// A runtime's own account of a crash.
#[derive(Debug, PartialEq, Eq)]
struct Crash<'a> {
    /// The same for every input that meets the same fault.
    kind: &'a str,
    words: &'a str,
    by_sanitizer: bool,
}

fn crash(stderr: &str) -> Option<Crash<'_>> {
    let after = |marker: &str| {
        stderr
            .lines()
            .find_map(|line| Some(line.split_once(marker)?.1))
    };
    let sanitizer = after("runtime error: ").or_else(|| {
        after("ERROR: AddressSanitizer: ").and_then(|words| words.split(" on ").next())
    });
    let exception = || {
        let java = after("Exception in thread \"").and_then(|rest| Some(rest.split_once("\" ")?.1));
        let rust = || {
            stderr
                .lines()
                .skip_while(|line| !line.contains("panicked at"))
                .nth(1)
        };
        let python_or_node = || {
            stderr
                .lines()
                .rfind(|line| first_word(line).ends_with("Error"))
        };
        java.or_else(rust)
            .or_else(|| after("throwing an instance of "))
            .or_else(python_or_node)
    };
    let words = sanitizer.or_else(exception)?;
    let kind = first_word(words).trim_matches(|each: char| each.is_ascii_digit() || each == '-');
    Some(Crash {
        kind,
        words,
        by_sanitizer: sanitizer.is_some(),
    })
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or(text).trim_end_matches(':')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_runtime_has_its_crash_read() {
        for (stderr, kind) in [
            (
                "Exception in thread \"main\" java.lang.NullPointerException: x\n\tat A.f",
                "java.lang.NullPointerException",
            ),
            (
                "Traceback (most recent call last):\n  File \"a\"\nIndexError: list index",
                "IndexError",
            ),
            (
                "\nthread 'main' panicked at a.rs:1:2:\nindex out of bounds: the len is 4",
                "index",
            ),
            (
                "terminate called after throwing an instance of 'std::out_of_range'",
                "'std::out_of_range'",
            ),
            (
                "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60",
                "heap-buffer-overflow",
            ),
            ("a.cpp:3:9: runtime error: index -1 out of bounds", "index"),
        ] {
            assert_eq!(crash(stderr).map(|crash| crash.kind), Some(kind));
        }
        assert_eq!(crash("debug: 1 2 3"), None);
    }
}
