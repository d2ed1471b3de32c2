//! Replacements of text, as a language proposes them for the slips that only it has.

use std::ops::Range;

use tree_sitter::Node;

use super::clues::Clues;
use super::code::Code;
use super::variables::Variables;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Splice {
    /// Empty only where a whole statement is put in.
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    /// Puts each of two nodes in the place of the other.
    pub fn exchange(code: &Code<'_>, one: Node<'_>, other: Node<'_>) -> Vec<Self> {
        let put = |at: Node<'_>, from| Self::new(at.byte_range(), code.text_of(from));
        vec![put(one, other), put(other, one)]
    }

    /// Whether it leaves at most an empty statement.
    pub fn is_deletion(&self) -> bool {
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

/// Collects the edits that a language proposes.
pub struct Replacements<'a> {
    pub code: &'a Code<'a>,
    pub variables: &'a Variables<'a>,
    pub clues: &'a Clues,
    /// Each with its plausibility.
    pub found: Vec<(EditKind, f64, Vec<Splice>)>,
}

impl Replacements<'_> {
    pub fn add(&mut self, kind: EditKind, plausibility: f64, changes: Vec<Splice>) {
        self.found.push((kind, plausibility, changes));
    }

    pub fn replace(
        &mut self,
        kind: EditKind,
        plausibility: f64,
        node: Node<'_>,
        text: impl Into<String>,
    ) {
        if !node.byte_range().is_empty() {
            self.add(
                kind,
                plausibility,
                vec![Splice::new(node.byte_range(), text)],
            );
        }
    }
}
