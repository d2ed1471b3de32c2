//! The edits found so far, with what the rules need to know of the source.

use tree_sitter::Node;

use super::edit::Edit;
use super::literals::integer;
use super::mentions::Mentions;
use crate::language::syntax::{
    Clues, Code, EditKind, Idioms, NodeRole, Splice, Variables, ancestors,
};

pub struct Proposals<'a> {
    pub code: &'a Code<'a>,
    pub variables: &'a Variables<'a>,
    pub clues: &'a Clues,
    pub idioms: &'static Idioms,
    /// The nodes that the failure runs.
    pub live: &'a [Node<'a>],
    pub mentions: Mentions<'a>,
    pub comparisons: Vec<Node<'a>>,
    pub edits: Vec<Edit>,
}

impl<'a> Proposals<'a> {
    pub fn add(&mut self, kind: EditKind, plausibility: f64, changes: Vec<Splice>) {
        // The ends of a masked node may fall inside a character.
        let is_sound = |change: &Splice| self.code.text.get(change.range.clone()).is_some();
        if !changes.is_empty() && changes.iter().all(is_sound) {
            self.edits.push(Edit::new(kind, plausibility, changes));
        }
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

    pub fn exchange(&mut self, plausibility: f64, one: Node<'_>, other: Node<'_>) {
        self.add(
            EditKind::Order,
            plausibility,
            Splice::exchange(self.code, one, other),
        );
    }

    /// Whether a variable gets its first value under the node.
    pub fn declares(&self, node: Node<'_>) -> bool {
        (self.variables.all.iter())
            .any(|variable| node.byte_range().contains(&variable.declared.start_byte()))
    }

    /// Whether it is a number that is worked out and used, so that another could stand there.
    pub fn is_computed(&self, node: Node<'_>) -> bool {
        let (code, variables) = (self.code, self.variables);
        let parent = node.parent().unwrap_or(node);
        let is_qualifier = matches!(
            code.role(parent),
            NodeRole::Member | NodeRole::Index | NodeRole::Call
        ) && parent.start_byte() == node.start_byte();
        variables.is_number(node)
            && integer(code.text_of(node)).is_none()
            && !matches!(code.role(node), NodeRole::Number | NodeRole::Parenthesized)
            && !matches!(
                code.role(parent),
                NodeRole::Statement | NodeRole::Unary | NodeRole::Cast
            )
            && !is_qualifier
            && !self.is_target(node)
            && variables.all.iter().all(|known| known.declared != node)
    }

    /// Whether the node is written to, or its address taken.
    pub fn is_target(&self, node: Node<'_>) -> bool {
        let code = self.code;
        let whole = ancestors(node)
            .skip(1)
            .take_while(|&outer| code.role(outer) == NodeRole::List)
            .last()
            .unwrap_or(node);
        whole
            .parent()
            .is_some_and(|parent| match code.role(parent) {
                NodeRole::Step => true,
                NodeRole::Binary => {
                    code.text_of(parent).contains("cin")
                        && code
                            .operation(parent)
                            .is_some_and(|(_, operator, _)| operator.text == ">>")
                }
                _ => {
                    code.text_of(parent).starts_with('&')
                        || matches!(parent.kind(), "global_statement" | "nonlocal_statement")
                        || parent.child_by_field_name("left") == Some(whole)
                }
            })
    }
}
