//! Applies every operation to the code that a failure runs.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::edit::{Clues, Edit};
use super::editor::{Editor, Terms};
use super::rules::{self, Rule};
use super::{combined, expressions, insertions, literals, statements, types};
use crate::base::budget::source::MOST_EDITS;
use crate::base::interrupt;
use crate::language::syntax::{Code, Grammar, NodeRole, Variable, Variables, ancestors};

/// A longer list is data, not code.
const LONGEST_TABLE: usize = 64;

/// Calls `visit` with each node and the terms at hand there, the most suspect line first.
/// `suspicion` is 0 for code at an offset that the failure does not run.
fn walk<'a>(
    editor: &mut Editor<'a>,
    rules: &[Rule],
    suspicion: &dyn Fn(usize) -> f64,
    mut visit: impl FnMut(&mut Editor<'a>, &Terms<'a>, Node<'a>) -> bool,
) {
    let code = editor.code;
    let start = |node: &Node<'_>| {
        node.start_byte().max(
            code.field(code.function_of(*node), "body")
                .map_or(0, |body| body.start_byte() + 1),
        )
    };
    let mut lines: Vec<(f64, Vec<Node<'a>>)> = editor
        .lines
        .values()
        .map(|nodes| {
            (
                nodes
                    .iter()
                    .take(4)
                    .map(|it| suspicion(start(it)))
                    .fold(0.0, f64::max),
                nodes.clone(),
            )
        })
        .collect();
    lines.sort_by(|one, other| other.0.total_cmp(&one.0));
    let is_idle = |outer: Node<'_>| match code.role(outer) {
        NodeRole::List => outer.named_child_count() > LONGEST_TABLE,
        role => {
            role == NodeRole::Import
                || outer.kind().ends_with("import_declaration")
                || ["preproc_function_def", "preproc_include"].contains(&outer.kind())
        }
    };
    let (mut terms, mut place) = (Terms::default(), None);
    for node in lines
        .into_iter()
        .flat_map(|(_, nodes)| nodes)
        .filter(|it| suspicion(start(it)) > 0.0 && !ancestors(*it).any(is_idle))
    {
        // The counter of a loop is in scope in the rest of its head.
        let scope = ancestors(node).find(|&it| {
            code.is_step(it)
                || code.role(it) == NodeRole::Comprehension
                || it
                    .parent()
                    .is_some_and(|outer| code.role(outer) == NodeRole::Loop)
        });
        if place != Some(scope) {
            let length = |variable: &Variable<'_>| {
                rules::for_variable(rules, "length:", variable)
                    .pop()
                    .map(|(_, text)| text)
            };
            (terms, place) = (editor.terms(scope.unwrap_or(node), length), Some(scope));
        }
        if interrupt::check().is_err() || !visit(editor, &terms, node) {
            break;
        }
    }
}

/// The likeliest first, by their classes alone.
pub fn edits(
    code: &Code<'_>,
    grammar: &Grammar,
    clues: &Clues,
    suspicion: &dyn Fn(usize) -> f64,
) -> Vec<Edit> {
    let (variables, rules, mut live) = (
        Variables::of(code),
        rules::of(grammar, code.text),
        Vec::new(),
    );
    let mut editor = Editor::new(code, &variables, clues);
    walk(&mut editor, &rules, suspicion, |editor, terms, node| {
        live.push(node);
        match code.role(node) {
            // A comment that opens an indented block belongs to the head of that block.
            NodeRole::Block | NodeRole::Script | NodeRole::Loop | NodeRole::If => {
                statements::uncomment(editor, node)
            }
            NodeRole::Text => literals::strings(editor, node),
            _ => literals::numbers(editor, node),
        }
        if code.is_step(node) {
            // Some grammars put an `if` or a loop inside a statement.
            let statement = node
                .parent()
                .filter(|&it| code.role(it) == NodeRole::Statement)
                .unwrap_or(node);
            statements::change(editor, terms, node);
            insertions::insert(editor, &rules, terms, statement);
            expressions::exchanges(editor, node);
            combined::mirrors(editor, node);
        }
        rules::apply(editor, &rules, terms, node);
        expressions::tokens(editor, node);
        expressions::names(editor, terms, node);
        expressions::parts_of(editor, node);
        expressions::orders(editor, node);
        editor.edits.len() < MOST_EDITS
    });
    live.sort_by_key(Node::start_byte);
    types::widen(&mut editor, &live);
    combined::repeats(&mut editor);
    let (mut edits, mut seen) = (editor.edits, HashSet::new());
    // Of two that are as likely, the one that leaves less code comes first.
    for edit in &mut edits {
        let growth: f64 = edit
            .changes
            .iter()
            .map(|it| it.text.len() as f64 - it.range.len() as f64)
            .sum();
        edit.weight *= (-1e-5 * growth).exp();
    }
    edits.sort_by(|left, right| right.weight.total_cmp(&left.weight));
    edits.retain(|edit| seen.insert(edit.changes.clone()));
    edits
}

/// A place at which another value could be put, with the numbers that are at hand there.
pub struct AngelSite {
    pub range: Range<usize>,
    pub is_test: bool,
    /// It is a whole statement, which a test could guard.
    pub is_a_statement: bool,
    pub terms: Vec<String>,
    pub constants: Vec<i64>,
}

/// At most so many, the most suspect first.
pub fn angel_sites(
    code: &Code<'_>,
    grammar: &Grammar,
    suspicion: &dyn Fn(usize) -> f64,
    most: usize,
) -> Vec<AngelSite> {
    let (variables, rules, clues, mut sites) = (
        Variables::of(code),
        rules::of(grammar, code.text),
        Clues::default(),
        Vec::new(),
    );
    walk(
        &mut Editor::new(code, &variables, &clues),
        &rules,
        suspicion,
        |editor, terms, node| {
            let Some(step) = ancestors(node)
                .find(|&it| code.is_step(it))
                .filter(|&it| code.head(it).iter().all(|&part| !code.reads_input(part)))
            else {
                return true;
            };
            let is_test = editor.is_value(node)
                && editor.is_test(node)
                && node
                    .parent()
                    .is_none_or(|it| !editor.is_test(it) || !editor.is_value(it));
            let is_whole = [
                "printed", "returned", "assigned", "argument", "compared", "bound",
            ]
            .contains(&editor.context(node));
            let is_a_statement = code.is_simple_statement(node)
                && code.is_listed(node)
                && code.role(node) != NodeRole::Return
                && code.function_of(node) == code.function_of(step)
                && ancestors(node).any(|it| matches!(code.role(it), NodeRole::Loop | NodeRole::If));
            if is_test
                || is_a_statement
                || is_whole
                    && editor.is_value(node)
                    && variables.is_number(node)
                    && !editor.is_test(node)
            {
                // An element that the statement does not read may not exist.
                let is_safe = |term: &&String| {
                    grammar.dialect.words.is_duck_typed
                        || !term.contains(['[', '/', '%'])
                        || !is_test && code.text_of(step).contains(*term)
                };
                let mut constants = vec![0, 1, 2];
                constants.extend(
                    editor
                        .around(node)
                        .filter_map(|it| literals::integer(editor, it))
                        .filter(|it| it.unsigned_abs() > 2)
                        .take(4),
                );
                sites.push(AngelSite {
                    range: node.byte_range(),
                    is_test: is_test || is_a_statement,
                    is_a_statement,
                    terms: terms
                        .numbers
                        .iter()
                        .filter(is_safe)
                        .take(12)
                        .cloned()
                        .collect(),
                    constants,
                });
            }
            sites.len() < most
        },
    );
    sites
}
