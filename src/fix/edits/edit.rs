//! A small change to a source.

use std::ops::Range;

use crate::language::syntax::{EditKind, Splice};

#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    pub kind: EditKind,
    /// In the order of the text, and apart from each other. Never empty.
    pub changes: Vec<Splice>,
    /// How often authors make this slip, where `<` for `<=` is 1.
    pub plausibility: f64,
}

impl Edit {
    pub fn new(kind: EditKind, plausibility: f64, mut changes: Vec<Splice>) -> Self {
        changes.sort_by_key(|change| change.range.start);
        changes.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        Self {
            kind,
            changes,
            plausibility,
        }
    }

    pub fn start(&self) -> usize {
        self.changes[0].range.start
    }

    pub fn apply(&self, text: &str) -> String {
        apply_within(text, 0..text.len(), &self.changes)
    }
}

/// The piece `range` of `text`, with changes that all lie in it.
pub fn apply_within<'a>(
    text: &str,
    range: Range<usize>,
    changes: impl IntoIterator<Item = &'a Splice>,
) -> String {
    let (mut result, mut done) = (String::new(), range.start);
    for change in changes {
        result += &text[done..change.range.start];
        result += &change.text;
        done = change.range.end;
    }
    result + &text[done..range.end]
}
