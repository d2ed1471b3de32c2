//! Edits of a computed number as a whole: `+ 1`, `abs`, a missing modulo.

use tree_sitter::Node;

use super::literals::{COMPARISONS, Literals, MULTIPLICATIVE, integer};
use super::proposals::Proposals;
use crate::language::syntax::{EditKind, NodeRole, is_word_of};

pub fn propose<'a>(proposals: &mut Proposals<'a>, literals: &Literals<'_>, node: Node<'a>) {
    let (code, variables) = (proposals.code, proposals.variables);
    let (text, parent) = (code.text_of(node), node.parent().unwrap_or(node));
    let operator_of = |node| {
        code.operation(node)
            .map_or("", |(_, operator, _)| operator.text)
    };
    let (own, outer) = (operator_of(node), operator_of(parent));
    let is_term = matches!(outer, "+" | "-");
    let sum = if own.is_empty() || matches!(own, "+" | "-") || is_word_of(MULTIPLICATIVE, own) {
        text.to_owned()
    } else {
        format!("({text})")
    };
    let ends_in_constant = matches!(own, "+" | "-") && integer(code.last_word(node)).is_some();
    if !is_term && !ends_in_constant {
        let is_factor = is_word_of(MULTIPLICATIVE, outer)
            || matches!(outer, "<<" | ">>") && variables.is_number(parent);
        // A comparison has the better edit in its operator.
        let plausibility = if is_factor {
            0.2
        } else if is_word_of(COMPARISONS, outer) {
            0.35
        } else {
            0.5
        };
        for sign in ["+", "-"] {
            let moved = format!("{sum} {sign} 1");
            proposals.replace(
                EditKind::OffByOne,
                plausibility,
                node,
                if is_factor {
                    format!("({moved})")
                } else {
                    moved
                },
            );
        }
    }
    if (own == "-" || own == "%" && code.dialect.words.has_negative_remainders)
        && !ends_in_constant
        && let Some(math) = code.math().filter(|math| !math.contains("cmp"))
    {
        proposals.replace(EditKind::Call, 0.25, node, format!("{math}abs({text})"));
    }
    let is_printed = proposals.code.is_printed(node);
    let is_result = is_printed
        || outer == "="
        || code.role(parent) == NodeRole::Return
        || parent.child_by_field_name("value") == Some(node);
    if let Some(math) = code.math().filter(|_| own == "-" || is_printed) {
        proposals.replace(EditKind::Call, 0.2, node, format!("{math}max(0, {text})"));
    }
    if own != "%"
        && (is_result
            || own == "-" && code.role(parent) == NodeRole::Arguments
            || own == "*" && !is_word_of(MULTIPLICATIVE, outer))
    {
        for modulus in &literals.moduli {
            let operand = if own == "*" {
                text.to_owned()
            } else {
                proposals.code.tight(node)
            };
            proposals.replace(
                EditKind::Operator,
                if is_printed { 0.8 } else { 0.3 },
                node,
                format!("{operand} % {modulus}"),
            );
            if (own == "-" || is_printed) && code.dialect.words.has_negative_remainders {
                proposals.replace(
                    EditKind::Operator,
                    0.4,
                    node,
                    format!("({sum} + {modulus}) % {modulus}"),
                );
            }
        }
    }
    if is_result || own.is_empty() && code.role(parent) == NodeRole::Arguments {
        proposals.replace(
            EditKind::Operator,
            0.05,
            node,
            format!("-{}", proposals.code.tight(node)),
        );
    }
    if is_result
        || is_word_of(COMPARISONS, outer)
        || code.role(parent) == NodeRole::Arguments
        || parent.kind() == "dimensions_expr"
    {
        proposals.replace(
            EditKind::Operator,
            0.06,
            node,
            format!("2 * {}", proposals.code.tight(node)),
        );
    }
}
