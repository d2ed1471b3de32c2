//! What a runtime's standard error says of how a program ended.
//!
//! Every language is asked, since an executable or a wrapper script may hold any runtime.

use super::registry::LANGUAGES;
use super::signs::{Signs, first_word};
use super::syntax::Words;
use crate::exec::Run;
use crate::model::note::BuildNote;

fn all_signs() -> impl Iterator<Item = &'static Signs> {
    LANGUAGES.iter().map(|language| &language.facts().signs)
}

fn shows(stderr: &str, kind: fn(&Signs) -> Words) -> bool {
    all_signs().flat_map(kind).any(|sign| stderr.contains(sign))
}

pub fn ran_out_of_memory(stderr: &str) -> bool {
    shows(stderr, |signs| signs.out_of_memory)
}

/// Whether it passed a runtime's own limit on the depth of calls, which a program can raise.
pub fn recursed_too_deep(stderr: &str) -> bool {
    shows(stderr, |signs| signs.recursion_limit)
}

/// Whether it met a limit of its runtime, as a brute force does on an input that is too large.
pub fn outgrew_its_runtime(stderr: &str) -> bool {
    crash(stderr)
        .is_some_and(|crash| all_signs().any(|signs| signs.runtime_limits.contains(&crash.kind)))
}

pub fn overflowed_its_stack(stderr: &str) -> bool {
    shows(stderr, |signs| signs.stack_overflow)
}

pub fn was_denied(stderr: &str) -> bool {
    shows(stderr, |signs| signs.denial)
}

/// What to do about a failure, if the way in which the judge runs programs may have caused it.
pub fn advice(printed: &str, is_sandboxed: bool) -> Option<BuildNote> {
    let particular = (LANGUAGES.iter()).find_map(|language| language.advice(printed, is_sandboxed));
    if particular.is_some() || !is_sandboxed || !was_denied(printed) {
        return particular;
    }
    let printed = printed.to_lowercase();
    Some(
        match printed.contains("operation not permitted") || printed.contains("eperm") {
            true => BuildNote::DeniedOperation,
            false => BuildNote::DeniedFile,
        },
    )
}

pub fn has_uncaught_exception(stderr: &str) -> bool {
    let mut signs = all_signs().flat_map(|signs| signs.uncaught_exception);
    signs.any(|sign| stderr.lines().any(|line| line.starts_with(sign)))
}

pub fn lost_a_thread(run: &Run) -> bool {
    let mut signs = all_signs().map(|signs| signs.lost_thread);
    run.succeeded() && signs.any(|sign| run.stderr.lines().any(sign))
}

/// The line in which a runtime names a crash.
pub fn crash_in_words(stderr: &str) -> Option<&str> {
    crash(stderr).map(|crash| crash.words)
}

/// A runtime's own account of a crash.
#[derive(Debug, PartialEq, Eq)]
pub struct Crash<'a> {
    /// The same for every input that meets the same fault.
    pub kind: &'a str,
    pub words: &'a str,
    pub by_sanitizer: bool,
}

pub fn crash(stderr: &str) -> Option<Crash<'_>> {
    let sanitizer = (LANGUAGES.iter()).find_map(|language| language.sanitizer_finding(stderr));
    let words =
        sanitizer.or_else(|| LANGUAGES.iter().find_map(|language| language.crash(stderr)))?;
    let kind = first_word(words).trim_matches(|each: char| each.is_ascii_digit() || each == '-');
    Some(Crash {
        kind,
        words,
        by_sanitizer: sanitizer.is_some(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_denial_that_reading_more_cannot_mend_is_not_told_to() {
        let advice = |printed| advice(printed, true).unwrap();
        assert_eq!(advice("cat: a: Permission denied"), BuildNote::DeniedFile);
        assert_eq!(
            advice("socket: Operation not permitted"),
            BuildNote::DeniedOperation
        );
        assert_eq!(super::advice("cat: a: Permission denied", false), None);
    }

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
            (
                "panic: runtime error: index out of range [5]\n\ngoroutine 1 [running]:",
                "index",
            ),
            ("a.cpp:3:9: runtime error: index -1 out of bounds", "index"),
        ] {
            assert_eq!(crash(stderr).map(|crash| crash.kind), Some(kind));
        }
        assert_eq!(crash("debug: 1 2 3"), None);
    }
}
