//! The places at which a rule applies, such as `number` or `printed`.

use tree_sitter::Node;

use super::editor::Editor;
use crate::language::syntax::{NodeRole, ancestors, below, is_word_of, parts};

/// Those that a node is.
pub fn places(editor: &Editor<'_>, node: Node<'_>) -> Vec<&'static str> {
    let (code, role, parent) = (
        editor.code,
        editor.code.role(node),
        node.parent().unwrap_or(node),
    );
    let (is_value, is_number) = (editor.is_value(node), editor.variables.is_number(node));
    let (context, is_test) = (editor.context(node), is_value && editor.is_test(node));
    let is_computed = is_value
        && !matches!(
            role,
            NodeRole::Number | NodeRole::Text | NodeRole::Truth | NodeRole::Parenthesized
        );
    let is_left_of = |operators| {
        code.operation(parent)
            .is_some_and(|(left, it, _)| left == node && is_word_of(operators, it.text))
    };
    let is_taken = is_value
        && !is_number
        && !is_test
        && role != NodeRole::Text
        && ["assigned", "argument", "bound"].contains(&context);
    let is_joined = code.role(parent) == NodeRole::Binary
        && code.text_of(parent).contains('"')
        && code.is_in_a_print(node);
    let declared = editor
        .variables
        .named_by(node)
        .filter(|it| it.declared == node);
    let records = depth_of_records(editor, node);
    let all = [
        ("any", true),
        ("widening", true),
        ("number", is_computed && is_number && !is_test),
        ("literal", is_value && role == NodeRole::Number),
        (
            "result",
            is_computed && is_number && ["printed", "returned"].contains(&context),
        ),
        ("test", is_test),
        (
            "truth",
            context == "printed"
                && is_computed
                && (is_test || !is_number && role != NodeRole::Binary),
        ),
        (
            "silent",
            role == NodeRole::Arguments && code.is_in_a_print(node),
        ),
        (
            "objects",
            is_test
                && code.operation(node).is_some_and(|(left, _, right)| {
                    !is_primitive(editor, left) && !is_primitive(editor, right)
                }),
        ),
        ("crashing", is_test && editor.clues.crashed),
        (
            "factor",
            is_value && is_number && role != NodeRole::Binary && is_left_of("* << + -"),
        ),
        (
            "operand",
            is_computed
                && role != NodeRole::Binary
                && (is_left_of("/") || code.dialect.words.is_duck_typed && context == "compared"),
        ),
        (
            "printed",
            is_computed && (context == "printed" || is_joined),
        ),
        (
            "numeral",
            is_computed && is_number && (context == "printed" || is_joined),
        ),
        ("taken", is_taken),
        (
            "record",
            is_value && ["assigned", "argument"].contains(&context) && records == Some(0),
        ),
        ("records", is_value && records == Some(1)),
        (
            "update",
            role == NodeRole::Assignment
                && parts(node)
                    .first()
                    .is_some_and(|&it| editor.variables.is_number(it)),
        ),
        (
            "copied",
            is_taken
                && code.role(parent) != NodeRole::Member
                && editor
                    .variables
                    .named_by(node)
                    .is_some_and(|it| it.written_type.ends_with(']')),
        ),
        ("returned", role == NodeRole::Call && context == "returned"),
        (
            "declared",
            declared.is_some_and(|it| {
                it.initial.is_none() && code.role(parent) != NodeRole::Other
                    || code.field(parent, "type").is_some()
            }),
        ),
        (
            "initial",
            role == NodeRole::Number
                && ancestors(node).take(4).any(|it| {
                    code.role(it) == NodeRole::Declaration && code.field(it, "type").is_none()
                }),
        ),
        (
            "effect",
            code.role(parent) == NodeRole::Statement || role == NodeRole::Assignment,
        ),
    ];
    all.into_iter()
        .filter_map(|(place, is_it)| is_it.then_some(place))
        .collect()
}

/// The indexes that would lead from a variable, an element or a copy of one to a record.
fn depth_of_records(editor: &Editor<'_>, node: Node<'_>) -> Option<usize> {
    let code = editor.code;
    let path = || std::iter::successors(Some(node), |it| parts(*it).first().copied());
    let variable = editor.variables.named_by(path().last()?)?;
    let is_plain = |it: Node<'_>| {
        matches!(code.role(it), NodeRole::Name | NodeRole::Index)
            || it == node && code.role(it) == NodeRole::Call
    };
    editor
        .variables
        .fields_of(variable)
        .next()
        .filter(|_| path().all(is_plain))?;
    variable.dimensions.checked_sub(
        path()
            .filter(|&it| code.role(it) == NodeRole::Index)
            .count(),
    )
}

/// Whether the text shows that it is no object. A primitive type starts with a small letter.
fn is_primitive(editor: &Editor<'_>, node: Node<'_>) -> bool {
    let (code, variables) = (editor.code, editor.variables);
    match code.role(node) {
        NodeRole::Name | NodeRole::Index => below(node)
            .find_map(|name| variables.named_by(name))
            .is_some_and(|it| it.written_type.starts_with(char::is_lowercase)),
        NodeRole::Text => code.text_of(node).starts_with('\''),
        _ => {
            variables.is_number(node) && code.role(node) != NodeRole::Member
                || code.text_of(node) == "null"
        }
    }
}
