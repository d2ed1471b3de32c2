//! What a runtime's standard error says of how a program ended.

use crate::exec::Run;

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

const DENIALS: &[&str] = &[
    "Permission denied",
    "PermissionDenied",
    "Operation not permitted",
    "AccessDeniedException",
    "EACCES",
    "EPERM",
    "error while loading shared libraries",
    // What runtimes say of a file that they may not open.
    "ModuleNotFoundError",
    "Cannot find module",
    "Could not find or load main class",
    "Invalid or corrupt jarfile",
    "trying to open file",
];

pub fn ran_out_of_memory(stderr: &str) -> bool {
    OUT_OF_MEMORY.iter().any(|sign| stderr.contains(sign))
}

pub fn overflowed_its_stack(stderr: &str) -> bool {
    STACK_OVERFLOW.iter().any(|sign| stderr.contains(sign))
}

pub fn was_denied(stderr: &str) -> bool {
    DENIALS.iter().any(|sign| stderr.contains(sign))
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
pub struct Crash<'a> {
    /// The same for every input that meets the same fault.
    pub kind: &'a str,
    pub words: &'a str,
    pub by_sanitizer: bool,
}

pub fn crash(stderr: &str) -> Option<Crash<'_>> {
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
