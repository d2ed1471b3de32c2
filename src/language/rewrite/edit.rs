//! A small change to a source.

use std::ops::Range;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Change {
    /// Empty only where a whole statement is put in.
    pub range: Range<usize>,
    pub text: String,
}

impl Change {
    /// Whether it leaves at most an empty statement.
    pub(super) fn is_deletion(&self) -> bool {
        self.text.trim_matches(['{', '}', '\n']).is_empty()
    }

    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            range,
            text: text.into(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EditKind {
    Constant,
    Name,
    OffByOne,
    Deletion,
    Comparison,
    Type,
    Text,
    Operator,
    Order,
    Jump,
    Reset,
    Copy,
    Call,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    pub kind: EditKind,
    /// In the order of the text, and apart from each other. Never empty.
    pub changes: Vec<Change>,
    /// How often authors make this slip, where `<` for `<=` is 1.
    pub plausibility: f64,
}

impl Edit {
    pub(super) fn new(kind: EditKind, plausibility: f64, mut changes: Vec<Change>) -> Self {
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
pub(super) fn apply_within<'a>(
    text: &str,
    range: Range<usize>,
    changes: impl IntoIterator<Item = &'a Change>,
) -> String {
    let (mut result, mut done) = (String::new(), range.start);
    for change in changes {
        result += &text[done..change.range.start];
        result += &change.text;
        done = change.range.end;
    }
    result + &text[done..range.end]
}
