//! The gaps between statements, where another can be put.

use tree_sitter::Node;

use super::proposals::Proposals;
use super::statements::is_jump;
use crate::language::syntax::{Code, EditKind, NodeRole, Splice, parts};

#[derive(Clone, Copy)]
pub enum Gap<'a> {
    Before(Node<'a>),
    After(Node<'a>),
}

impl<'a> Gap<'a> {
    /// The gap before the first statement of a loop or a function.
    pub fn at_the_start(code: &Code<'_>, owner: Node<'a>) -> Option<Self> {
        let first = *parts(owner.child_by_field_name("body")?).first()?;
        code.is_listed(first).then_some(Self::Before(first))
    }

    /// In the order of the text, and not within a further function.
    pub fn all_in(code: &Code<'_>, body: Node<'a>) -> Vec<Self> {
        let mut places = Vec::new();
        let mut pending = vec![body];
        while let Some(node) = pending.pop() {
            let inner = parts(node);
            if inner.first().is_some_and(|&first| code.is_listed(first)) {
                places.extend(inner.iter().copied().map(Self::Before));
                let last = inner.last().filter(|&&last| !is_jump(code, last));
                places.extend(last.copied().map(Self::After));
            }
            let may_hold_more = |&part: &Node<'_>| {
                code.role(part) != NodeRole::Function && !code.is_simple_statement(part)
            };
            pending.extend(inner.into_iter().filter(may_hold_more));
        }
        places.sort_by_key(|place| place.offset());
        places
    }

    pub fn neighbour(self) -> Node<'a> {
        let (Self::Before(node) | Self::After(node)) = self;
        node
    }

    pub fn offset(self) -> usize {
        match self {
            Self::Before(node) => node.start_byte(),
            Self::After(node) => node.end_byte(),
        }
    }

    pub fn insertion(self, code: &Code<'_>, text: &str) -> Splice {
        let (gap, at) = (code.gap_at(self.neighbour()), self.offset());
        match self {
            Self::Before(_) => Splice::new(at..at, format!("{text}{gap}")),
            Self::After(_) => Splice::new(at..at, format!("{gap}{text}")),
        }
    }
}

impl Proposals<'_> {
    pub fn insert(&mut self, kind: EditKind, plausibility: f64, place: Gap<'_>, statement: &str) {
        let insertion = place.insertion(self.code, statement);
        self.add(kind, plausibility, vec![insertion]);
    }
}
