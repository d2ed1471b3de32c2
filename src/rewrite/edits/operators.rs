//! Edits of expressions: operators, `+ 1`, a missing modulo, operands that are dropped or swapped.

use tree_sitter::Node;

use super::Proposals;
use super::constants::{Literals, integer};
use crate::rewrite::code::{Operator, ancestors, parts};
use crate::rewrite::dialect::Role;
use crate::rewrite::edit::{Change, EditKind};
use crate::rewrite::output::is_print;
use crate::rewrite::variables::is_word_of;

const COMPARISONS: &str = "< <= > >= == != === !==";
const MULTIPLICATIVE: &str = "* / // % **";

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
        "*" => &[("+", 0.2), ("/", 0.1)],
        "/" => &[("//", 1.0), ("%", 0.2), ("*", 0.15)],
        "//" => &[("/", 0.3), ("%", 0.2), ("*", 0.15)],
        "%" => &[("/", 0.15), ("//", 0.15)],
        "**" => &[("*", 0.2)],
        "&" => &[("|", 0.3), ("^", 0.15)],
        "|" => &[("&", 0.3), ("^", 0.25)],
        "^" => &[("|", 0.3), ("&", 0.15), ("**", 0.3)],
        "<<" => &[(">>", 0.2)],
        ">>" => &[("<<", 0.2)],
        "=" => &[("+=", 0.3), ("-=", 0.06), ("|=", 0.08)],
        "+=" => &[("=", 0.4), ("-=", 0.4), ("*=", 0.1)],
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
        // Python chains comparisons.
        (Role::Binary, _) => operands
            .windows(2)
            .for_each(|pair| binary(proposals, node, pair[0], pair[1])),
        (Role::Assignment, &[target, value]) => assignment(proposals, literals, target, value),
        (Role::Step, _) => {
            let other = if text.contains("++") {
                text.replacen("++", "--", 1)
            } else {
                text.replacen("--", "++", 1)
            };
            proposals.replace(EditKind::Operator, 0.15, node, other);
            if let Some(name) = text.strip_suffix("++").filter(|_| {
                node.parent().is_some_and(|parent| {
                    !matches!(code.role(parent), Role::Statement | Role::Loop)
                })
            }) {
                proposals.replace(EditKind::Operator, 0.4, node, format!("++{name}"));
            }
        }
        (Role::Unary, &[inner]) if code.role(inner) != Role::Number => {
            proposals.replace(EditKind::Deletion, 0.3, node, code.text_of(inner));
        }
        (Role::Index, &[base, index]) if code.role(base) == Role::Index => {
            // C++ has a node for the brackets.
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
        (Role::Arguments, _) => arguments(proposals, node, &operands),
        _ => {}
    }
    if proposals.variables.is_number(node) && !proposals.is_target(node) {
        number(proposals, literals, node);
    }
}

fn replace_operator(proposals: &mut Proposals<'_>, operator: &Operator<'_>, are_numbers: bool) {
    let is_python = proposals.code.dialect.is_indented;
    let is_comparison = is_word_of(COMPARISONS, operator.text);
    let kind = if is_comparison {
        EditKind::Comparison
    } else {
        EditKind::Operator
    };
    for &(other, plausibility) in other_operators(operator.text) {
        let exists = is_python || !other.starts_with("//") && other != "**";
        let needs_numbers =
            other.starts_with(['-', '*', '/', '%', '+']) || matches!(other, "<<" | ">>");
        if exists && (are_numbers || is_python || !needs_numbers) {
            proposals.add(
                kind,
                plausibility,
                vec![Change::new(operator.range.clone(), other)],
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
    let has_text = code.role(left) == Role::Text || code.role(right) == Role::Text;
    let are_numbers = !has_text
        && (variables.is_number(left) || variables.is_number(right))
        && !left_text.contains('"');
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
        let (divisor, by) = (proposals.tight(right), operator.text);
        proposals.replace(
            EditKind::Operator,
            0.3,
            node,
            format!("({left_text} + {divisor} - 1) {by} {divisor}"),
        );
    }
    if operator.text == "%" && !code.dialect.is_indented {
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
    let is_number = variables.is_number(target);
    if is_number || operator.text != "=" {
        replace_operator(proposals, &operator, is_number);
    }
    let (target_text, value_text) = (code.text_of(target), code.text_of(value));
    let from_operator = operator.range.start..value.end_byte();
    match (operator.text, code.dialect.words.math) {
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
                    proposals.tight(value)
                };
                let reduced = format!(
                    "= ({target_text} {} {operand}) % {modulus}",
                    &operator.text[..1]
                );
                proposals.add(
                    EditKind::Operator,
                    0.4,
                    vec![Change::new(from_operator.clone(), reduced)],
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
    let is_loose = code.dialect.is_indented;
    for pair in arguments
        .windows(2)
        .filter(|_| !is_word_of("min max gcd swap range", name))
    {
        if is_loose
            || variables.is_number(pair[0]) == variables.is_number(pair[1])
                && code.role(pair[0]) != Role::Text
        {
            proposals.exchange(0.25, pair[0], pair[1]);
        }
    }
    // A call that should not be there, such as `abs` or `set`.
    let is_used = call
        .parent()
        .is_some_and(|parent| code.role(parent) != Role::Statement);
    if code.role(call) == Role::Call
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
                .is_some_and(|parent| code.role(parent) == Role::Binary);
            let bare = if is_operand {
                proposals.tight(argument)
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
            proposals.add(EditKind::Deletion, 0.2, vec![Change::new(range, "")]);
        }
    }
}

/// Any number that is computed may be off by one, or lack `abs` or a modulo.
fn number<'a>(proposals: &mut Proposals<'a>, literals: &Literals<'_>, node: Node<'a>) {
    let (code, variables) = (proposals.code, proposals.variables);
    let (text, parent) = (code.text_of(node), node.parent().unwrap_or(node));
    let is_declared_here = variables
        .named_by(node)
        .is_some_and(|variable| variable.declared == node);
    let is_qualifier = matches!(code.role(parent), Role::Member | Role::Index | Role::Call)
        && parent.start_byte() == node.start_byte();
    if integer(text).is_some()
        || is_declared_here
        || is_qualifier
        || code.role(node) == Role::Number
        || matches!(
            code.role(parent),
            Role::Statement | Role::Unary | Role::Cast
        )
        || code.role(node) == Role::Parenthesized
    {
        return;
    }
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
    if own == "-" && !ends_in_constant {
        if let Some(math) = code.dialect.words.math.filter(|math| !math.contains("::")) {
            proposals.replace(EditKind::Call, 0.25, node, format!("{math}abs({text})"));
        }
    }
    let is_printed = ancestors(node)
        .find(|&outer| code.is_simple_statement(outer))
        .is_some_and(|statement| is_print(code, statement))
        && (code.role(parent) == Role::Arguments || outer == "<<");
    let is_result = is_printed
        || outer == "="
        || code.role(parent) == Role::Return
        || parent.child_by_field_name("value") == Some(node);
    if let Some(math) = code.dialect.words.math.filter(|_| own == "-" || is_printed) {
        proposals.replace(EditKind::Call, 0.2, node, format!("{math}max(0, {text})"));
    }
    if own != "%" && (is_result || own == "*" && !is_word_of(MULTIPLICATIVE, outer)) {
        for modulus in &literals.moduli {
            let operand = if own == "*" {
                text.to_owned()
            } else {
                proposals.tight(node)
            };
            proposals.replace(
                EditKind::Operator,
                if is_printed { 0.8 } else { 0.3 },
                node,
                format!("{operand} % {modulus}"),
            );
        }
    }
    if is_result || own.is_empty() && code.role(parent) == Role::Arguments {
        proposals.replace(
            EditKind::Operator,
            0.05,
            node,
            format!("-{}", proposals.tight(node)),
        );
    }
    if is_result
        || is_word_of(COMPARISONS, outer)
        || code.role(parent) == Role::Arguments
        || parent.kind() == "dimensions_expr"
    {
        proposals.replace(
            EditKind::Operator,
            0.06,
            node,
            format!("2 * {}", proposals.tight(node)),
        );
    }
}
