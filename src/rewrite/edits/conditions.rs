//! Edits of a whole condition: its opposite, and a forgotten 0 or 1.

use tree_sitter::Node;

use super::Proposals;
use crate::rewrite::code::{below, parts};
use crate::rewrite::dialect::NodeRole;
use crate::rewrite::edit::EditKind;

/// Of the variables that a condition names.
const MOST_NUMBERS: usize = 2;

pub fn propose<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let (code, variables) = (proposals.code, proposals.variables);
    let condition = match node.kind() {
        "conditional_expression" if code.dialect.is_indented => parts(node).get(1).copied(),
        "conditional_expression" | "ternary_expression" => node.child_by_field_name("condition"),
        _ => code
            .condition(node)
            .filter(|_| code.role(node) == NodeRole::If),
    };
    let Some(condition) = condition else {
        return;
    };
    let (text, not) = (code.text_of(condition), code.dialect.words.not);
    if code.role(condition) != NodeRole::Unary {
        proposals.replace(
            EditKind::Comparison,
            0.15,
            condition,
            format!("{not}{}", proposals.tight(condition)),
        );
    }

    let (and, or) = if code.dialect.is_indented {
        ("and", "or")
    } else {
        ("&&", "||")
    };
    let has_or = code
        .operation(condition)
        .is_some_and(|(_, operator, _)| operator.text == or);
    let first = if has_or {
        format!("({text})")
    } else {
        text.to_owned()
    };
    let mut numbers: Vec<&str> = Vec::new();
    for variable in below(condition).filter_map(|name| variables.named_by(name)) {
        if variable.is_number() && !numbers.contains(&variable.name) {
            numbers.push(variable.name);
        }
    }
    for name in numbers.into_iter().take(MOST_NUMBERS) {
        // No other value: that would only fit the failing input.
        for edge in [0, 1] {
            let plausibility = if proposals.clues.numbers.contains(&edge) {
                0.2
            } else {
                0.08
            };
            proposals.replace(
                EditKind::Comparison,
                plausibility,
                condition,
                format!("{first} {and} {name} != {edge}"),
            );
            proposals.replace(
                EditKind::Comparison,
                plausibility,
                condition,
                format!("{text} {or} {name} == {edge}"),
            );
        }
    }
}
