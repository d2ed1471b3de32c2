//! Reads the panics that only a build with checks has.

use crate::language::build::{Source, SourceNames};
use crate::model::{Misstep, Sighting};

const PRECONDITION: &str = "unsafe precondition(s) violated: ";

/// The environment in which a panic inside the library, as in `sum()`, names the user's line too.
pub fn environment(_garbage: u8, wants_lines: bool) -> Vec<(&'static str, String)> {
    vec![("RUST_BACKTRACE", u8::from(wants_lines).to_string())]
}

/// `stderr` names the user's own file.
pub fn sightings(stderr: &str, source: &Source, names: &SourceNames) -> Vec<Sighting> {
    let sighting = |panic: &str| {
        let line = names.blamed_line(panic);
        // Before Rust 1.73 the message is on the first line.
        let misstep = panic.lines().take(2).find_map(|words| {
            if let Some((_, condition)) = words.split_once(PRECONDITION) {
                return Some(failed_precondition(condition, source, line));
            }
            let is_overflow = words.contains("attempt to ") && words.contains(" with overflow");
            is_overflow.then_some(Misstep::Overflow { operation: None })
        })?;
        Some(Sighting { misstep, line })
    };
    let panics = stderr.split(" panicked at ").skip(1);
    panics.filter_map(sighting).collect()
}

fn failed_precondition(condition: &str, source: &Source, line: Option<u32>) -> Misstep {
    let mut words = condition.split([':', ' ']);
    let Some(method) = words.find(|word| word.starts_with("get_unchecked")) else {
        return Misstep::LibraryAssertion(condition.to_owned());
    };
    let tokens = source.tokens();
    let mut receivers = (tokens.windows(3))
        .filter(|call| call[2].text == method && Some(call[2].line) == line)
        .map(|call| &call[0]);
    let array = (receivers.next())
        .filter(|first| first.is_word() && receivers.all(|other| other.text == first.text));
    Misstep::OutOfBounds {
        is_write: method.ends_with("_mut"),
        array: array.map(|name| name.text.to_owned()),
        extent: None,
    }
}
