//! Applies every operation to the code that a failure runs.

use std::collections::HashSet;

use tree_sitter::Node;

use super::edit::{Clues, Edit, Splice};
use super::editor::Editor;
use crate::base::budget::source::MOST_EDITS;
use crate::base::interrupt;
use crate::language::syntax::{NodeRole::*, *};

/// A longer list is data, not code.
const LONGEST_TABLE: usize = 64;
const IMPORTS: &str = "import_declaration preproc_function_def preproc_include";

/// How suspect the code at an offset is: 0 where the failure does not run it.
pub type SuspicionAt<'s> = &'s dyn Fn(usize) -> f64;

/// The likeliest first, by their classes alone.
pub fn edits(
    code: &Code<'_>,
    grammar: &Grammar,
    clues: &Clues,
    suspicion: SuspicionAt<'_>,
) -> Vec<Edit> {
    let (variables, mut live) = (Variables::of(code), Vec::new());
    let mut editor = Editor::new(&variables, grammar, clues);
    editor.walk(suspicion, |editor, node| {
        live.push(node);
        editor.edit(node);
        editor.edits.borrow().len() < MOST_EDITS
    });
    live.sort_by_key(Node::start_byte);
    editor.widen(&live);
    let mut edits = editor.edits.take();
    editor.repeats(&edits);
    edits.append(editor.edits.get_mut());
    for edit in edits.iter().take_while(|_| interrupt::check().is_ok()) {
        editor.variant(edit);
    }
    for &node in live.iter().take_while(|_| interrupt::check().is_ok()) {
        editor.best_for_first(node);
        editor.each_for_one(node, &edits);
        editor.own_mark(node, &live);
    }
    edits.append(editor.edits.get_mut());
    // Of two that are as likely, the one that leaves less code comes first.
    let growth = |change: &Splice| change.text.len() as f64 - change.range.len() as f64;
    for edit in &mut edits {
        edit.weight *= (-1e-5 * edit.changes.iter().map(growth).sum::<f64>()).exp();
    }
    edits.sort_by(|left, right| right.weight.total_cmp(&left.weight));
    let mut seen = HashSet::new();
    edits.retain(|edit| seen.insert(edit.changes.clone()));
    edits
}

impl<'a> Editor<'a> {
    fn edit(&self, node: Node<'a>) {
        let code = self.code;
        match code.role(node) {
            // A comment that opens an indented block belongs to the head of that block.
            Block | Script | Loop | If => {
                let children = Vec::from_iter(node.children(&mut node.walk()));
                let comments = children
                    .into_iter()
                    .filter(|it| it.kind().ends_with("comment"));
                comments.for_each(|it| self.uncomment(it));
            }
            Text => _ = self.strings(node),
            _ => _ = self.numbers(node),
        }
        if code.is_step(node) {
            self.statements(node);
            if self.has_room(node) {
                self.insertions(node);
            }
            self.exchanges(node);
            self.mirrors(node);
            self.backwards(node);
        }
        self.apply_rules(node);
        self.tokens(node);
        self.names(node);
        self.parts_of(node);
        self.orders(node);
    }

    /// Calls `visit` with each node until it returns false, the most suspect line first.
    pub fn walk(
        &mut self,
        suspicion: SuspicionAt<'_>,
        mut visit: impl FnMut(&Self, Node<'a>) -> bool,
    ) {
        let (code, mut place) = (self.code, None);
        // The head of a function counts as the start of its body.
        let suspicion = |node: &Node<'_>| {
            let body = code.field(code.function_of(*node), "body");
            suspicion(
                node.start_byte()
                    .max(body.map_or(0, |it| it.start_byte() + 1)),
            )
        };
        let of_line = |nodes: &[Node<'_>]| nodes.iter().take(4).map(suspicion).fold(0.0, f64::max);
        let mut lines = Vec::from_iter(self.lines.values().map(|it| (of_line(it), it.clone())));
        lines.sort_by(|one, other| other.0.total_cmp(&one.0));
        let is_idle = |it: Node<'_>| match code.role(it) {
            List => it.named_child_count() > LONGEST_TABLE,
            role => role == Import || is_word_of(IMPORTS, it.kind()),
        };
        // The counter of a loop is in scope in the rest of its head.
        let is_a_scope =
            |it| code.is_step(it) || code.is(it, Comprehension) || code.is_within(it, Loop);
        let nodes = lines.into_iter().flat_map(|(_, nodes)| nodes);
        for node in nodes.filter(|it| suspicion(it) > 0.0 && !ancestors(*it).any(is_idle)) {
            let scope = ancestors(node).find(|&it| is_a_scope(it));
            if place.replace(scope) != Some(scope) {
                self.terms = self.terms_at(scope.unwrap_or(node));
            }
            if interrupt::check().is_err() || !visit(self, node) {
                break;
            }
        }
    }
}
