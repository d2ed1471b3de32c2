//! Every small edit that a source invites, each with its plausibility.
//!
//! A plausibility is roughly the share of real faults that a kind of edit mends, over the number of
//! such edits that a program has.

mod at_hand;
mod clues;
mod conditions;
mod constants;
mod missing;
mod names;
mod operators;
mod place;
mod repeated;
mod resets;
mod statements;
mod strings;
mod terms;
mod types;
mod values;

use std::collections::HashSet;

use tree_sitter::Node;

use super::code::{Code, ancestors};
use super::dialect::NodeRole;
use super::edit::{Change, Edit, EditKind};
use super::output::is_print;
use super::variables::Variables;
use crate::language::Syntax;
use at_hand::Mentions;
pub use clues::Clues;
pub(super) use statements::deletion;

/// A longer list is data, not code.
const LONGEST_TABLE: usize = 64;
const MOST_EDITS: usize = 20_000;

/// The most plausible first. `is_run` says whether the failure runs the code at an offset.
pub fn edits(
    text: &str,
    syntax: Syntax,
    clues: &Clues,
    is_run: &dyn Fn(usize) -> bool,
) -> Vec<Edit> {
    let Some(code) = Code::parse(text, syntax) else {
        return Vec::new();
    };
    let variables = Variables::of(&code);
    let is_live = |node: &Node<'_>| {
        let function = ancestors(*node).find(|&outer| code.role(outer) == NodeRole::Function);
        let body = function.and_then(|function| function.child_by_field_name("body"));
        let is_idle = |outer: Node<'_>| match code.role(outer) {
            NodeRole::Import => true,
            NodeRole::List => outer.named_child_count() > LONGEST_TABLE,
            _ => {
                outer.kind().ends_with("import_declaration")
                    || outer.kind() == "preproc_function_def"
            }
        };
        is_run(
            node.start_byte()
                .max(body.map_or(0, |body| body.start_byte())),
        ) && !ancestors(*node).any(is_idle)
    };
    let live: Vec<Node<'_>> = code.nodes().filter(is_live).collect();
    let mut proposals = Proposals {
        code: &code,
        variables: &variables,
        clues,
        live: &live,
        mentions: Mentions::of(&code),
        comparisons: Vec::new(),
        edits: Vec::new(),
    };
    proposals.comparisons = conditions::comparisons(&proposals);
    let (literals, usage) = (
        constants::Literals::of(&proposals),
        names::Usage::of(&proposals),
    );
    types::propose_all(&mut proposals);
    for &node in &live {
        if proposals.edits.len() > MOST_EDITS {
            break;
        }
        constants::propose(&mut proposals, &literals, node);
        names::propose(&mut proposals, &usage, node);
        operators::propose(&mut proposals, &literals, node);
        conditions::propose(&mut proposals, node);
        statements::propose(&mut proposals, node);
        resets::propose(&mut proposals, node);
        (code.dialect.idioms)(&mut proposals, node);
    }
    let repeated = repeated::combined(&code, &proposals.edits);
    proposals.edits.extend(repeated);
    // Code that is missing could be nearly anything, so it gets the room that is left.
    for &node in &live {
        if proposals.edits.len() > MOST_EDITS {
            break;
        }
        conditions::propose_tests(&mut proposals, node);
        missing::propose(&mut proposals, node);
        terms::propose(&mut proposals, node);
    }
    let mut edits = proposals.edits;
    edits.sort_by(|left, right| right.plausibility.total_cmp(&left.plausibility));
    let mut seen = HashSet::from([blake3::hash(text.as_bytes())]);
    edits.retain(|edit| seen.insert(blake3::hash(edit.apply(text).as_bytes())));
    edits
}

pub(super) struct Proposals<'a> {
    pub code: &'a Code<'a>,
    pub variables: &'a Variables<'a>,
    pub clues: &'a Clues,
    /// The nodes that the failure runs.
    live: &'a [Node<'a>],
    mentions: Mentions<'a>,
    comparisons: Vec<Node<'a>>,
    edits: Vec<Edit>,
}

impl<'a> Proposals<'a> {
    pub fn add(&mut self, kind: EditKind, plausibility: f64, changes: Vec<Change>) {
        // The ends of a masked node may fall inside a character.
        let is_sound = |change: &Change| self.code.text.get(change.range.clone()).is_some();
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
                vec![Change::new(node.byte_range(), text)],
            );
        }
    }

    pub fn exchange(&mut self, plausibility: f64, one: Node<'_>, other: Node<'_>) {
        let put = |at: Node<'_>, from| Change::new(at.byte_range(), self.code.text_of(from));
        self.add(
            EditKind::Order,
            plausibility,
            vec![put(one, other), put(other, one)],
        );
    }

    /// The plausibility of an edit against overflow.
    pub fn overflow(&self) -> f64 {
        if self.clues.has_large_numbers {
            1.2
        } else {
            0.04
        }
    }

    /// Whether it is one of the values that a statement prints.
    pub fn is_printed(&self, node: Node<'_>) -> bool {
        let code = self.code;
        let is_shown = node.parent().is_some_and(|parent| {
            code.role(parent) == NodeRole::Arguments
                || (code.operation(parent))
                    .is_some_and(|(_, operator, right)| operator.text == "<<" && right == node)
        });
        is_shown && self.is_in_a_print(node)
    }

    pub fn is_in_a_print(&self, node: Node<'_>) -> bool {
        ancestors(node)
            .find(|&outer| self.code.is_simple_statement(outer))
            .is_some_and(|statement| is_print(self.code, statement))
    }

    /// Whether a variable gets its first value under the node.
    fn declares(&self, node: Node<'_>) -> bool {
        (self.variables.all.iter())
            .any(|variable| node.byte_range().contains(&variable.declared.start_byte()))
    }

    /// Whether it is a number that is worked out and used, so that another could stand there.
    fn is_computed(&self, node: Node<'_>) -> bool {
        let (code, variables) = (self.code, self.variables);
        let parent = node.parent().unwrap_or(node);
        let is_qualifier = matches!(
            code.role(parent),
            NodeRole::Member | NodeRole::Index | NodeRole::Call
        ) && parent.start_byte() == node.start_byte();
        variables.is_number(node)
            && constants::integer(code.text_of(node)).is_none()
            && !matches!(code.role(node), NodeRole::Number | NodeRole::Parenthesized)
            && !matches!(
                code.role(parent),
                NodeRole::Statement | NodeRole::Unary | NodeRole::Cast
            )
            && !is_qualifier
            && !self.is_target(node)
            && variables.all.iter().all(|known| known.declared != node)
    }

    /// The text of an expression, fit to be an operand of `*`.
    pub fn tight(&self, node: Node<'_>) -> String {
        let text = self.code.text_of(node);
        let is_loose = matches!(
            self.code.role(node),
            NodeRole::Binary | NodeRole::Assignment | NodeRole::Other
        );
        if is_loose {
            format!("({text})")
        } else {
            text.to_owned()
        }
    }

    /// Whether the node is written to, or its address taken.
    fn is_target(&self, node: Node<'_>) -> bool {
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
