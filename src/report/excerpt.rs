//! Escapes text, and cuts it to a length that a report can show.

use std::fmt::Display;

use super::escape;

const SENTENCE_CHARACTERS: usize = 1000;
const EXCERPT_CHARACTERS: usize = 3000;
pub(super) const EXCERPT_LINES: usize = 30;
/// Entries kept of a list that the judge itself keeps short, such as one candidate's notes.
pub(super) const LIST_ENTRIES: usize = 20;

/// One escaped line of bounded length.
pub(super) fn sentence(raw: &(impl Display + ?Sized)) -> String {
    let raw = &raw.to_string();
    match raw.char_indices().nth(SENTENCE_CHARACTERS) {
        Some((end, _)) => escape::line(&raw[..end]) + "…",
        None => escape::line(raw),
    }
}

pub(super) fn sentences(raw: &[impl Display]) -> Vec<String> {
    let kept = raw.iter().take(LIST_ENTRIES).map(sentence);
    let left_out = raw.len().saturating_sub(LIST_ENTRIES);
    kept.chain((left_out > 0).then(|| format!("… and {left_out} more")))
        .collect()
}

/// How many bytes an excerpt takes from `characters`, which may run in either direction.
fn excerpt_length(characters: impl Iterator<Item = char>) -> usize {
    let mut newlines = 0;
    let within_lines = characters.take(EXCERPT_CHARACTERS).take_while(|&one| {
        newlines += usize::from(one == '\n');
        newlines < EXCERPT_LINES
    });
    within_lines.map(char::len_utf8).sum()
}

pub(super) fn fits(raw: &str) -> bool {
    excerpt_length(raw.chars()) >= raw.trim_end().len()
}

/// None for a blank text.
pub(super) fn start_of(raw: &str) -> Option<String> {
    let raw = raw.trim_end();
    let (kept, rest) = raw.split_at(excerpt_length(raw.chars()));
    let mark = if rest.is_empty() { "" } else { "\n…" };
    (!raw.is_empty()).then(|| escape::text(kept) + mark)
}

/// None for a blank text.
pub(super) fn end_of(raw: &str) -> Option<String> {
    let raw = raw.trim_end();
    let (rest, kept) = raw.split_at(raw.len() - excerpt_length(raw.chars().rev()));
    let mark = if rest.is_empty() { "" } else { "…\n" };
    (!raw.is_empty()).then(|| format!("{mark}{}", escape::text(kept)))
}
