//! The edits that are particular to JavaScript.

use tree_sitter::Node;

use crate::language::syntax::{Code, EditKind, Idioms, NodeRole, Replacements, Switching};

pub const IDIOMS: Idioms = Idioms {
    propose,
    redirect,
    wide_cast: None,
    reset: None,
    sorting: |list| Some(format!("{}.sort((a, b) => a - b);", list.name)),
    switching: Switching::Loader(|_| include_str!("runtime/loader.js").to_owned()),
    infers_types: false,
    retyping_calls: &[],
};

fn propose<'a>(proposals: &mut Replacements<'a>, node: Node<'a>) {
    let code = proposals.code;
    let text = code.text_of(node);
    let is_call = code.role(node) == NodeRole::Call;
    if let Some(list) = text.strip_suffix(".sort()").filter(|_| is_call) {
        proposals.replace(
            EditKind::Order,
            1.0,
            node,
            format!("{list}.sort((a, b) => a - b)"),
        );
    }
    if let Some(list) = code.callee(node).strip_suffix(".fill")
        && let Some(row) = node
            .child_by_field_name("arguments")
            .and_then(|arguments| arguments.named_child(0))
        && matches!(code.role(row), NodeRole::List | NodeRole::Call)
    {
        proposals.replace(
            EditKind::Copy,
            1.0,
            node,
            format!("Array.from({list}, () => {})", code.text_of(row)),
        );
    }
    if code
        .operation(node)
        .is_some_and(|(_, operator, _)| operator.text == "/")
    {
        proposals.replace(EditKind::Call, 0.5, node, format!("Math.floor({text})"));
    }
    let spread = text
        .strip_prefix("[...")
        .and_then(|rest| rest.strip_suffix(']'));
    let shared = proposals
        .variables
        .named_by(node)
        .filter(|variable| variable.dimensions > 0);
    let is_handed_on = node.parent().is_some_and(|parent| {
        code.role(parent) == NodeRole::Arguments
            || parent
                .child_by_field_name("value")
                .or(parent.child_by_field_name("right"))
                == Some(node)
    });
    if let Some(original) = spread
        .or(text.strip_suffix(".slice()"))
        .or(shared.map(|variable| variable.name))
        .filter(|_| is_handed_on)
    {
        proposals.replace(
            EditKind::Copy,
            0.4,
            node,
            format!("structuredClone({original})"),
        );
    }
}

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    let call = node.parent()?.parent()?;
    let is_name = node.prev_named_sibling().is_none() && code.role(node) == NodeRole::Text;
    (is_name && code.callee(call).ends_with("readFileSync") && code.opens_a_file(call))
        .then(|| "0".to_owned())
}
