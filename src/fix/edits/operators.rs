//! Edits of expressions: operators, and operands that are dropped or swapped.

use tree_sitter::Node;

use super::literals::{COMPARISONS, Literals, integer};
use super::proposals::Proposals;
use super::values;
use crate::language::syntax::{
    EditKind, NodeRole, OperatorSpan, Splice, ancestors, is_word_of, parts,
};

/// What may have been meant in an operator's place.
fn other_operators(operator: &str) -> &'static [(&'static str, f64)] {
    match operator {
        "<" => &[
            ("<=", 1.0),
            (">", 0.4),
            ("!=", 0.15),
            (">=", 0.2),
            ("==", 0.12),
        ],
        "<=" => &[
            ("<", 1.0),
            (">=", 0.4),
            ("==", 0.25),
            (">", 0.2),
            ("!=", 0.08),
        ],
        ">" => &[
            (">=", 1.0),
            ("<", 0.4),
            ("!=", 0.2),
            ("<=", 0.2),
            ("==", 0.12),
        ],
        ">=" => &[
            (">", 1.0),
            ("<=", 0.4),
            ("==", 0.25),
            ("<", 0.2),
            ("!=", 0.08),
        ],
        "==" => &[
            (">=", 0.55),
            ("<=", 0.55),
            ("!=", 0.4),
            (">", 0.15),
            ("<", 0.15),
        ],
        "===" => &[(">=", 0.55), ("<=", 0.55), ("!==", 0.4), ("==", 0.3)],
        "!=" => &[
            ("==", 0.4),
            (">", 0.35),
            ("<", 0.35),
            (">=", 0.1),
            ("<=", 0.1),
        ],
        "!==" => &[("===", 0.4), (">", 0.35), ("<", 0.35), ("!=", 0.3)],
        "in" => &[("not in", 0.3)],
        "not in" => &[("in", 0.3)],
        "is" => &[("==", 0.8)],
        "&&" => &[("||", 0.6)],
        "||" => &[("&&", 0.6)],
        "and" => &[("or", 0.6)],
        "or" => &[("and", 0.6)],
        "+" => &[("-", 0.6), ("*", 0.15)],
        "-" => &[("+", 0.6)],
        "*" => &[("+", 0.2), ("/", 0.1), ("**", 0.1)],
        "/" => &[("//", 1.0), ("%", 0.2), ("*", 0.15)],
        "//" => &[("/", 0.3), ("%", 0.2), ("*", 0.15)],
        "%" => &[("/", 0.15), ("//", 0.15)],
        "**" => &[("*", 0.2)],
        "&" => &[("|", 0.3), ("^", 0.15), ("%", 0.1)],
        "|" => &[("&", 0.3), ("^", 0.25)],
        "^" => &[("|", 0.3), ("&", 0.15), ("**", 0.3)],
        "<<" => &[(">>", 0.2)],
        ">>" => &[("<<", 0.2)],
        "=" => &[("+=", 0.3), ("-=", 0.06), ("|=", 0.08)],
        "+=" => &[("=", 0.4), ("-=", 0.4), ("*=", 0.1), ("^=", 0.04)],
        "-=" => &[("+=", 0.4), ("=", 0.2)],
        "*=" => &[("+=", 0.2), ("=", 0.15)],
        "/=" => &[("//=", 1.0), ("%=", 0.15)],
        "|=" => &[("=", 0.2), ("&=", 0.2), ("^=", 0.2)],
        "^=" => &[("|=", 0.3)],
        "&=" => &[("|=", 0.3), ("=", 0.2)],
        _ => &[],
    }
}

pub fn propose<'a>(proposals: &mut Proposals<'a>, literals: &Literals<'_>, node: Node<'a>) {
    let code = proposals.code;
    let (text, operands) = (code.text_of(node), parts(node));
    match (code.role(node), &operands[..]) {
        // A chain of comparisons has more than two operands.
        (NodeRole::Binary, _) => operands
            .windows(2)
            .for_each(|pair| binary(proposals, node, pair[0], pair[1])),
        (NodeRole::Assignment, &[target, value]) => assignment(proposals, literals, target, value),
        (NodeRole::Step, _) => {
            let other = if text.contains("++") {
                text.replacen("++", "--", 1)
            } else {
                text.replacen("--", "++", 1)
            };
            proposals.replace(EditKind::Operator, 0.15, node, other);
            if let Some(name) = text.strip_suffix("++").filter(|_| {
                node.parent().is_some_and(|parent| {
                    !matches!(code.role(parent), NodeRole::Statement | NodeRole::Loop)
                })
            }) {
                proposals.replace(EditKind::Operator, 0.4, node, format!("++{name}"));
            }
        }
        (NodeRole::Unary, &[inner]) if code.role(inner) != NodeRole::Number => {
            proposals.replace(EditKind::Deletion, 0.3, node, code.text_of(inner));
        }
        (NodeRole::Index, &[base, index]) if code.role(base) == NodeRole::Index => {
            // Some grammars have a node for the brackets.
            let bare = |index: Node<'a>| {
                if index.kind().ends_with("argument_list") {
                    index.named_child(0)
                } else {
                    Some(index)
                }
            };
            if let Some((first, second)) = parts(base).pop().and_then(bare).zip(bare(index)) {
                proposals.exchange(0.4, first, second);
            }
        }
        (NodeRole::Index, &[_, index]) if proposals.is_computed(node) => {
            let index = code.text_of(index).trim_matches(['[', ']']);
            proposals.replace(EditKind::Deletion, 0.05, node, index);
        }
        (NodeRole::Arguments, _) => arguments(proposals, node, &operands),
        _ => {}
    }
    if proposals.is_computed(node) {
        values::propose(proposals, literals, node);
    }
}

fn replace_operator(proposals: &mut Proposals<'_>, operator: &OperatorSpan<'_>, are_numbers: bool) {
    let words = &proposals.code.dialect.words;
    let is_comparison = is_word_of(COMPARISONS, operator.text);
    let kind = if is_comparison {
        EditKind::Comparison
    } else {
        EditKind::Operator
    };
    for &(other, plausibility) in other_operators(operator.text) {
        let exists =
            words.more_operators.contains(&other) || !other.starts_with("//") && other != "**";
        let needs_numbers =
            other.starts_with(['-', '*', '/', '%', '+']) || matches!(other, "<<" | ">>");
        if exists && (are_numbers || words.is_duck_typed || !needs_numbers) {
            proposals.add(
                kind,
                plausibility,
                vec![Splice::new(operator.range.clone(), other)],
            );
        }
    }
}

fn binary<'a>(proposals: &mut Proposals<'a>, node: Node<'a>, left: Node<'a>, right: Node<'a>) {
    let (code, variables) = (proposals.code, proposals.variables);
    let operator = code.operator(left, right);
    let (left_text, right_text) = (code.text_of(left), code.text_of(right));
    if matches!(operator.text, "<<" | ">>") && !variables.is_number(left) {
        // A stream: what is read or written may be in the wrong order.
        if let Some((_, _, earlier)) = code
            .operation(left)
            .filter(|&(_, _, earlier)| variables.is_number(earlier) && variables.is_number(right))
        {
            proposals.exchange(0.2, earlier, right);
        }
        return;
    }
    let has_text = code.role(left) == NodeRole::Text || code.role(right) == NodeRole::Text;
    let are_numbers = !has_text
        && (variables.is_number(left) || variables.is_number(right))
        && !left_text.contains('"');
    if [left_text, right_text]
        .iter()
        .any(|side| matches!(*side, "null" | "nullptr" | "None"))
    {
        return;
    }
    replace_operator(proposals, &operator, are_numbers);
    if is_word_of(COMPARISONS, operator.text) {
        return;
    }
    let is_one = integer(right_text).is_some_and(|(value, _)| value == 1);
    let (kind, plausibility) = match operator.text {
        "+" | "-" if is_one => (EditKind::OffByOne, 0.9),
        "&&" | "||" | "and" | "or" => (EditKind::Deletion, 0.35),
        _ => (EditKind::Deletion, 0.25),
    };
    proposals.replace(kind, plausibility, node, left_text);
    proposals.replace(
        EditKind::Deletion,
        plausibility.min(0.35) * 0.7,
        node,
        right_text,
    );
    if is_word_of("- / // % ** <<", operator.text) || operator.text == "+" && !are_numbers {
        proposals.exchange(0.2, left, right);
    }
    if matches!(operator.text, "/" | "//") {
        let (divisor, by) = (proposals.code.tight(right), operator.text);
        proposals.replace(
            EditKind::Operator,
            0.3,
            node,
            format!("({left_text} + {divisor} - 1) {by} {divisor}"),
        );
    }
    // `x / n - 1` for `(x - 1) / n`, and `x / n + 1` for rounding up.
    if let Some((dividend, by, divisor)) = code.operation(left)
        && matches!(by.text, "/" | "//" | "%")
        && kind == EditKind::OffByOne
    {
        let (dividend, divisor) = (code.text_of(dividend), code.text_of(divisor));
        let (by, sign) = (by.text, operator.text);
        for moved in [
            format!("({dividend} {sign} 1) {by} {divisor}"),
            format!("({dividend} + {divisor} - 1) {by} {divisor}"),
        ] {
            proposals.replace(kind, 0.3, node, moved);
        }
    }
    if operator.text == "%" && code.dialect.words.has_negative_remainders {
        proposals.replace(
            EditKind::Operator,
            0.35,
            node,
            format!("({left_text} % {right_text} + {right_text}) % {right_text}"),
        );
    }
    // Missing parentheses: `a + b % m`, `a || b && c`.
    if let Some((inner, second, last)) = code
        .operation(right)
        .filter(|(_, second, _)| !is_word_of(COMPARISONS, second.text))
    {
        let grouped = format!(
            "({left_text} {} {}) {} {}",
            operator.text,
            code.text_of(inner),
            second.text,
            code.text_of(last)
        );
        proposals.replace(
            EditKind::Operator,
            if second.text == "%" { 0.5 } else { 0.2 },
            node,
            grouped,
        );
    }
    if let Some((first, earlier, inner)) = code
        .operation(left)
        .filter(|(_, earlier, _)| !is_word_of(COMPARISONS, earlier.text))
    {
        let grouped = format!(
            "{} {} ({} {} {right_text})",
            code.text_of(first),
            earlier.text,
            code.text_of(inner),
            operator.text
        );
        proposals.replace(EditKind::Operator, 0.12, node, grouped);
    }
}

fn assignment<'a>(
    proposals: &mut Proposals<'a>,
    literals: &Literals<'_>,
    target: Node<'a>,
    value: Node<'a>,
) {
    let (code, variables) = (proposals.code, proposals.variables);
    if variables
        .named_by(target)
        .is_some_and(|variable| variable.declared == target)
    {
        return;
    }
    let operator = code.operator(target, value);
    let is_tested = |outer| {
        code.condition(outer)
            .is_some_and(|test| test.byte_range().contains(&target.start_byte()))
    };
    if operator.text == "=" && ancestors(target).any(is_tested) {
        proposals.add(
            EditKind::Comparison,
            2.0,
            vec![Splice::new(operator.range.clone(), "==")],
        );
    }
    let is_number = variables.is_number(target);
    if is_number || operator.text != "=" {
        replace_operator(proposals, &operator, is_number);
    }
    let (target_text, value_text) = (code.text_of(target), code.text_of(value));
    let from_operator = operator.range.start..value.end_byte();
    match (operator.text, code.math()) {
        ("=", Some(math)) if is_number && !value_text.contains(target_text) => {
            for best in ["min", "max"] {
                proposals.replace(
                    EditKind::Call,
                    0.25,
                    value,
                    format!("{math}{best}({target_text}, {value_text})"),
                );
            }
        }
        ("+=" | "-=" | "*=", _) if is_number => {
            for modulus in &literals.moduli {
                let operand = if operator.text == "+=" {
                    value_text.to_owned()
                } else {
                    proposals.code.tight(value)
                };
                let reduced = format!(
                    "= ({target_text} {} {operand}) % {modulus}",
                    &operator.text[..1]
                );
                proposals.add(
                    EditKind::Operator,
                    0.4,
                    vec![Splice::new(from_operator.clone(), reduced)],
                );
            }
        }
        _ => {}
    }
}

fn arguments<'a>(proposals: &mut Proposals<'a>, list: Node<'a>, arguments: &[Node<'a>]) {
    let (code, variables) = (proposals.code, proposals.variables);
    let Some(call) = list.parent() else {
        return;
    };
    let name = code
        .callee(call)
        .rsplit(['.', ':'])
        .next()
        .unwrap_or_default();
    let is_loose = code.dialect.words.is_duck_typed;
    for pair in arguments
        .windows(2)
        .filter(|_| !is_word_of("min max gcd swap range", name))
    {
        if is_loose
            || variables.is_number(pair[0]) == variables.is_number(pair[1])
                && code.role(pair[0]) != NodeRole::Text
        {
            proposals.exchange(0.25, pair[0], pair[1]);
        }
    }
    // A call that should not be there, such as `abs` or `set`.
    let is_used = call
        .parent()
        .is_some_and(|parent| code.role(parent) != NodeRole::Statement);
    if code.role(call) == NodeRole::Call
        && is_used
        && arguments.len() <= 2
        && (is_loose || variables.is_number(call))
        && !is_word_of("range map input", name)
    {
        for &argument in arguments
            .iter()
            .filter(|&&argument| is_loose || variables.is_number(argument))
        {
            let is_operand = call
                .parent()
                .is_some_and(|parent| code.role(parent) == NodeRole::Binary);
            let bare = if is_operand {
                proposals.code.tight(argument)
            } else {
                code.text_of(argument).to_owned()
            };
            proposals.replace(EditKind::Deletion, 0.15, call, bare);
        }
    }
    if let ([first, second, ..], true) = (arguments, is_loose) {
        let last = arguments.windows(2).last().unwrap_or(arguments);
        for range in [
            first.start_byte()..second.start_byte(),
            last[0].end_byte()..last[1].end_byte(),
        ] {
            proposals.add(EditKind::Deletion, 0.2, vec![Splice::new(range, "")]);
        }
    }
}
