//! Workflow commands that pin each failure to its file.

use crate::model::Report;
use crate::report::wording::{Overview, Section};

/// The runner drops what a message has beyond this many UTF-16 units.
const MESSAGE_LIMIT: usize = 4096;

/// An `::error` line for each candidate that is not as expected. GitHub pins the first ten of a
/// step to their files, and leaves the rest in the log.
pub fn annotations(report: &Report) -> String {
    let run = Overview::of(report);
    let failed = run.sections.iter().filter(|section| !section.passed);
    let passed = run.sections.iter().filter(|section| section.passed);
    failed
        .map(annotation)
        .chain(passed.flat_map(warnings))
        .collect()
}

/// The findings of a candidate that passes.
fn warnings<'a>(section: &'a Section<'_>) -> impl Iterator<Item = String> + 'a {
    section.findings.iter().map(|finding| {
        let message = escape_message(&finding.text);
        format!("::warning {}::{message}\n", place(section, finding.line))
    })
}

fn place(section: &Section<'_>, line: Option<u32>) -> String {
    // GitHub matches the path against the repository's own, letter for letter.
    let file = escape_property(section.name.trim_start_matches("./"));
    match line {
        Some(line @ 1..) => format!("file={file},line={line}"),
        _ => format!("file={file}"),
    }
}

fn annotation(section: &Section<'_>) -> String {
    let mended = section.fixes.first().map(|fix| fix.line);
    let suspect = section.result.suspects.first().map(|suspect| suspect.line);
    let place = place(section, mended.or(section.result.line).or(suspect));
    let verdict = section.result.verdict;
    let title = escape_property(&format!("{verdict} ({})", verdict.in_words()));
    let message = escape_message(&within_limit(section.to_string().trim_end()));
    format!("::error {place},title={title}::{message}\n")
}

fn within_limit(message: &str) -> String {
    let mut units = 0;
    let first_too_many = message.find(|character: char| {
        units += character.len_utf16();
        units >= MESSAGE_LIMIT
    });
    match first_too_many {
        Some(end) => format!("{}…", &message[..end]),
        None => message.to_owned(),
    }
}

fn escape_message(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}
