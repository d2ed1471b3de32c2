//! What a number lacks: a term, a cap, a lookup, or its special case.

use tree_sitter::Node;

use super::literals::MULTIPLICATIVE;
use super::proposals::Proposals;
use crate::language::syntax::{EditKind, NodeRole, is_word_of};

/// How many of the nearest variables are tried as a term.
const MOST_TERMS: usize = 5;
const MOST_LISTS: usize = 3;

pub fn propose<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    let Some(parent) = node.parent().filter(|_| proposals.is_computed(node)) else {
        return;
    };
    let text = code.text_of(node);
    let is_operand = (code.operation(parent)).is_some_and(|(_, by, _)| {
        matches!(by.text, "+" | "-") || is_word_of(MULTIPLICATIVE, by.text)
    });
    let math = code.math();
    if matches!(code.role(node), NodeRole::Name | NodeRole::Index) {
        for list in proposals.nearest(node, 1).into_iter().take(MOST_LISTS) {
            proposals.replace(EditKind::Name, 0.025, node, format!("{list}[{text}]"));
        }
        let may_be_negative = proposals
            .clues
            .numbers
            .first()
            .is_some_and(|&least| least < 0);
        if let Some(math) = math.filter(|math| may_be_negative && !math.contains("cmp")) {
            proposals.replace(EditKind::Call, 0.1, node, format!("{math}abs({text})"));
        }
    }
    if is_operand || code.role(parent) == NodeRole::Parenthesized {
        return;
    }
    let is_printed = proposals.code.is_printed(node);
    let plausibility = if is_printed { 0.035 } else { 0.015 };
    let tight = proposals.code.tight(node);
    let half = code.dialect.words.integer_division;
    let mut others = vec![format!("{tight} {half} 2")];
    for term in proposals.nearest(node, 0).into_iter().take(MOST_TERMS) {
        others.extend(["+", "-", "*", "%"].map(|operator| format!("{tight} {operator} {term}")));
        if term != text {
            others.push(format!("{term} - {tight}"));
            let caps = math
                .into_iter()
                .flat_map(|math| ["min", "max"].map(|cap| format!("{math}{cap}({text}, {term})")));
            others.extend(caps);
        }
    }
    for other in others {
        proposals.replace(EditKind::Operator, plausibility, node, other);
    }
    if is_printed {
        special_case(proposals, node);
    }
}

/// A best value that was never set, or an input of size 0 or 1, has an answer of its own.
fn special_case<'a>(proposals: &mut Proposals<'a>, printed: Node<'a>) {
    let (code, variables) = (proposals.code, proposals.variables);
    let Some(answer) = (proposals.clues.lone_number()).filter(|answer| answer.abs() <= 1) else {
        return;
    };
    let text = code.text_of(printed);
    let start = (variables.named_by(printed).and_then(|best| best.initial))
        .map(|start| code.text_of(start));
    let near = proposals.nearest(printed, 0);
    let infinities = (near.iter().copied()).filter(|name| name.to_lowercase().contains("inf"));
    let mut tests: Vec<_> = (start.into_iter().chain(infinities).chain(["0"]))
        .map(|unset| (format!("{text} == {unset}"), 0.08))
        .collect();
    for name in near.into_iter().take(2 * MOST_TERMS) {
        tests.extend([0, 1].map(|edge| (format!("{name} == {edge}"), 0.02)));
    }
    for (test, plausibility) in tests {
        let choice = (code.dialect.words.choice)(&test, &answer.to_string(), text);
        proposals.replace(EditKind::Comparison, plausibility, printed, choice);
    }
}
