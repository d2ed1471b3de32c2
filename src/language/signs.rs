//! What a runtime prints when a program fails, and ways to find it.

use super::syntax::Words;

pub struct Signs {
    pub out_of_memory: Words,
    pub stack_overflow: Words,
    /// It passed the runtime's own limit on the depth of calls, which a program can raise.
    pub recursion_limit: Words,
    /// The kinds of crash that mean that some limit of the runtime was reached.
    pub runtime_limits: Words,
    /// It was not allowed to open or do something.
    pub denial: Words,
    /// These stand at the start of a line.
    pub uncaught_exception: Words,
    /// Whether a line says that a thread has crashed, where the program still exits with 0.
    pub lost_thread: fn(&str) -> bool,
}

impl Signs {
    pub const NONE: Self = Self {
        out_of_memory: &[],
        stack_overflow: &[],
        recursion_limit: &[],
        runtime_limits: &[],
        denial: &[],
        uncaught_exception: &[],
        lost_thread: |_| false,
    };
}

/// The rest of the first line that has `marker`.
pub fn rest_after<'a>(stderr: &'a str, marker: &str) -> Option<&'a str> {
    stderr
        .lines()
        .find_map(|line| Some(line.split_once(marker)?.1))
}

/// The last line like `IndexError: list index out of range`.
pub fn last_error(stderr: &str) -> Option<&str> {
    stderr
        .lines()
        .rfind(|line| first_word(line).ends_with("Error"))
}

pub fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or(text).trim_end_matches(':')
}
