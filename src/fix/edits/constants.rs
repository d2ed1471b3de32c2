//! Edits of numbers and tables.

use tree_sitter::Node;

use super::literals::{Literals, MOST_BORROWED, integer};
use super::proposals::Proposals;
use super::strings;
use crate::language::syntax::{EditKind, NodeRole, Splice, ancestors, parts};

const MODULI: [i128; 2] = [998_244_353, 1_000_000_007];
const BILLION: i128 = 1_000_000_000;

pub fn propose<'a>(proposals: &mut Proposals<'a>, literals: &Literals<'_>, node: Node<'a>) {
    match proposals.code.role(node) {
        NodeRole::Number => number(proposals, literals, node),
        NodeRole::Text => strings::propose(proposals, literals, node),
        NodeRole::List => table(proposals, node),
        _ => {}
    }
}

fn number<'a>(proposals: &mut Proposals<'a>, literals: &Literals<'_>, node: Node<'a>) {
    let code = proposals.code;
    // A macro's body may end in a comment.
    let text = code
        .text_of(node)
        .split("//")
        .next()
        .unwrap_or_default()
        .trim_end();
    let parent = node.parent().unwrap_or(node);
    // Most grammars take the sign for an operator.
    let is_negated = code.role(parent) == NodeRole::Unary && code.text_of(parent).starts_with('-');
    let whole = if is_negated { parent } else { node };
    let range = whole.start_byte()..node.start_byte() + text.len();
    let Some((magnitude, suffix)) = integer(text) else {
        return inexact(proposals, node, text);
    };
    let value = if is_negated { -magnitude } else { magnitude };
    let context = whole.parent().unwrap_or(whole);
    let operation = code.operation(context);
    let operator = operation
        .as_ref()
        .map_or("", |(_, operator, _)| operator.text);
    let is_exponent = matches!(operator, "**" | "<<")
        && operation
            .as_ref()
            .is_some_and(|&(_, _, right)| right == whole);
    let is_size = ancestors(node).take(3).any(|outer| {
        matches!(
            outer.kind(),
            "array_declarator" | "dimensions_expr" | "preproc_def"
        )
    });
    let is_initial = operator == "=" || context.child_by_field_name("value") == Some(whole);
    let in_table = code.role(context) == NodeRole::List && context.named_child_count() > 1;
    let fills = code.role(context) == NodeRole::List && !in_table
        || context
            .parent()
            .is_some_and(|call| code.callee(call).ends_with("fill"));
    let is_initial = is_initial || fills;
    let is_compared = matches!(operator, "<" | "<=" | ">" | ">=" | "==" | "!=");

    let variables = proposals.variables;
    let assigned = operation
        .as_ref()
        .and_then(|&(left, ..)| variables.named_by(left))
        .filter(|_| operator == "=");
    let holder = assigned.or_else(|| {
        variables
            .all
            .iter()
            .find(|variable| variable.initial == Some(whole))
    });
    let is_for_an_int = holder.is_some_and(|holder| holder.written_type == "int")
        && !code.text.contains("define int");

    let mut values = vec![(value + 1, 0.7), (value - 1, 0.7)];
    if code.role(context) != NodeRole::Member {
        values.extend([
            (value + 2, 0.12),
            (value - 2, 0.1),
            (-value, if in_table { 0.7 } else { 0.15 }),
            (0, 0.15),
            (1, 0.1),
        ]);
        let larger = if is_size && proposals.clues.crashed {
            1.5
        } else {
            0.5
        };
        if is_exponent && value < 0 {
            values.extend([(value - 3, 0.5), (value * 2, 0.5)]);
        } else if is_exponent {
            let far = if operator == "**" {
                [9, 18, 30]
            } else {
                [30, 60, 62]
            };
            values.extend(
                far.into_iter()
                    .filter(|&far| far > value && value > 2)
                    .zip([0.6, 0.55, 0.3]),
            );
        } else if magnitude >= 5 {
            values.extend([
                (value * 2, larger * 0.8),
                (value * 10, larger),
                (value * 100, larger * 0.5),
                (value / 10, 0.15),
                (value / 2, 0.08),
                (value + 10, 0.1),
            ]);
        }
        if magnitude >= 99 && !is_size || is_initial && magnitude <= 1 {
            let (likely, sign) = if magnitude >= 99 {
                (0.6, value.signum())
            } else {
                (0.2, -1)
            };
            let far = [
                BILLION,
                2 * BILLION,
                BILLION * BILLION,
                4 * BILLION * BILLION,
            ];
            values.extend(far.into_iter().filter(|&far| far > magnitude).map(|far| {
                (
                    sign * far,
                    if far == BILLION * BILLION {
                        likely
                    } else {
                        likely * 0.6
                    },
                )
            }));
        }
        if (BILLION / 100..BILLION * 100).contains(&value) && value % 10 != 0 {
            values.extend(MODULI.map(|modulus| (modulus, 1.0)));
        }

        let mut borrowed: Vec<i128> = literals.integers.iter().copied().collect();
        borrowed.sort_by_key(|other| (other - value).abs());
        values.extend(
            borrowed
                .into_iter()
                .take(if in_table { 0 } else { MOST_BORROWED })
                .map(|other| (other, 0.07)),
        );
        if is_compared || magnitude > 2 {
            values.extend(
                proposals
                    .clues
                    .numbers
                    .iter()
                    .map(|&seen| (seen.into(), 0.06)),
            );
        }
    }
    for (other, plausibility) in values {
        let is_long = i32::try_from(other).is_err() && suffix.is_empty();
        let suffix = if is_long {
            code.dialect.words.long_suffix
        } else {
            suffix
        };
        // `a + -1` and `a + 0` are written better by other edits.
        let is_clumsy = matches!(operator, "+" | "-" | "*" | "/" | "//" | "%" | "<<" | ">>")
            && other <= 0
            && value > 0;
        let overflows = i64::try_from(other).is_err() && !code.dialect.words.has_big_integers
            || is_long && is_for_an_int;
        if !is_clumsy && !overflows {
            let written = if other.abs() == BILLION * BILLION
                && code.dialect.words.has_big_integers
                && operator != "**"
            {
                format!("{}10**18", if other < 0 { "-" } else { "" })
            } else {
                format!("{other}{suffix}")
            };
            proposals.add(
                EditKind::Constant,
                plausibility,
                vec![Splice::new(range.clone(), written)],
            );
        }
    }
    if code.dialect.words.has_big_integers && magnitude >= BILLION {
        let beyond = format!("{}10**30", if value < 0 { "-" } else { "" });
        proposals.add(EditKind::Constant, 0.3, vec![Splice::new(range, beyond)]);
    }
    // It may be compared with a character of a string, and need quotes.
    let is_of_a_string = |(left, ..): &(Node<'_>, _, _)| code.role(*left) != NodeRole::Binary;
    if matches!(operator, "==" | "!=")
        && (0..10).contains(&value)
        && operation.as_ref().is_some_and(is_of_a_string)
    {
        proposals.replace(EditKind::Text, 0.12, node, format!("'{value}'"));
    }
    if magnitude > 2 {
        everywhere(proposals, node, magnitude);
    }
}

/// A bound that is written out several times is wrong in all of them.
fn everywhere<'a>(proposals: &mut Proposals<'a>, node: Node<'a>, value: i128) {
    let code = proposals.code;
    let same: Vec<_> = code
        .nodes()
        .filter(|&other| other.kind() == node.kind() && code.text_of(other) == code.text_of(node))
        .collect();
    if same.len() < 2 || same[0] != node {
        return;
    }
    let mut values = vec![value + 1, value - 1, value * 2, value * 10];
    values.extend(MODULI.into_iter().filter(|_| value > BILLION / 100));
    for other in values {
        let changes = same
            .iter()
            .map(|each| Splice::new(each.byte_range(), other.to_string()));
        proposals.add(EditKind::Constant, 0.3, changes.collect());
    }
}

/// `1e9`, `0x3f3f3f3f`, `0.5`, or a macro's `(1 << 30)`.
fn inexact(proposals: &mut Proposals<'_>, node: Node<'_>, text: &str) {
    let range = node.start_byte()..node.start_byte() + text.len();
    let long = format!(
        "{}{}",
        BILLION * BILLION,
        proposals.code.dialect.words.long_suffix
    );
    let others = match text.parse::<f64>() {
        Ok(value) if value.abs() >= 1000.0 => {
            let sign = if value < 0.0 { "-" } else { "" };
            vec![
                format!("{sign}1e18"),
                format!("{:e}", value * 2.0),
                format!("{:e}", value * 10.0),
                format!("{sign}4e18"),
            ]
        }
        Ok(value) if value > 0.0 && value < 0.01 => ["1e-9", "1e-12", "0"].map(String::from).into(),
        Ok(value) => [value + 1.0, value - 1.0, value * 10.0, value / 10.0]
            .map(|other| format!("{other:?}"))
            .into(),
        Err(_) if text.starts_with("0x") || text.contains("<<") || text.contains("1e9") => {
            vec![long]
        }
        Err(_) => Vec::new(),
    };
    for (place, other) in others.into_iter().enumerate() {
        proposals.add(
            EditKind::Constant,
            0.6 / (1.0 + place as f64 / 4.0),
            vec![Splice::new(range.clone(), other)],
        );
    }
}

/// Two entries in each other's place, or two whole tables, such as those of `dx` and `dy`.
fn table<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    let entries = parts(node);
    if code.text_of(node).contains(';') {
        return;
    }
    for pair in entries.windows(2) {
        proposals.exchange(
            if entries.len() == 2 { 0.35 } else { 0.15 },
            pair[0],
            pair[1],
        );
    }
    // One of several cases that should not be among them.
    for pair in entries
        .windows(2)
        .filter(|_| entries.len() > 2 && code.dialect.words.is_duck_typed)
    {
        proposals.add(
            EditKind::Deletion,
            0.1,
            vec![Splice::new(pair[0].end_byte()..pair[1].end_byte(), "")],
        );
    }
    let mut later = proposals
        .live
        .iter()
        .filter(|other| other.start_byte() >= node.end_byte() && other.kind() == node.kind());
    if let Some(next) = later
        .next()
        .map(|&next| parts(next))
        .filter(|next| next.len() == entries.len() && next.len() >= 4)
    {
        let put =
            |at: &Node<'_>, from: &Node<'_>| Splice::new(at.byte_range(), code.text_of(*from));
        let changes = entries
            .iter()
            .zip(&next)
            .flat_map(|(one, other)| [put(one, other), put(other, one)]);
        proposals.add(EditKind::Order, 0.4, changes.collect());
    }
}
