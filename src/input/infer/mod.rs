//! Drafts an input format from sample inputs, for the user to correct.

mod layout;
mod wording;

use self::layout::{SampleLayout, SampleLines};
use super::format::Format;

/// A format that accepts every sample. Comments mark its bounds as guesses.
pub fn draft(samples: &[&str]) -> Option<String> {
    let lines: Vec<SampleLines<'_>> = samples.iter().map(|text| lines(text)).collect();
    if lines.is_empty() || lines.iter().any(Vec::is_empty) {
        return None;
    }
    let accepts = |text: &String| {
        Format::parse(text).is_ok_and(|format| samples.iter().all(|s| format.read(s).is_ok()))
    };
    let layout = SampleLayout::simplest(&lines)?;
    let drafts = [true, false].map(|sees_trees| wording::format(&layout, &lines, sees_trees));
    drafts.into_iter().find(accepts)
}

fn lines(text: &str) -> SampleLines<'_> {
    let lines = text.lines().map(|line| line.split_whitespace().collect());
    lines.filter(|line: &Vec<_>| !line.is_empty()).collect()
}
