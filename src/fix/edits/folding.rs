//! Writes an edit as a person would: `n` for `n + 0` and for `n - 1 + 1`, `k - 1` for `k - 2 + 1`,
//! and `s += i` for `s -= -i`.

use tree_sitter::Node;

use crate::language::syntax::{Code, NodeRole};

/// The same change as putting `text` in the place of `node`, where it has a plainer form.
pub fn folded<'t>(code: &Code<'_>, node: Node<'t>, text: &str) -> Option<(Node<'t>, String)> {
    without_a_neutral_operand(code, node, text)
        .or_else(|| with_one_offset(code, node, text))
        .or_else(|| with_cancelled_offset(code, node, text))
        .or_else(|| with_one_sign(code, node, text))
}

fn binary_around<'t>(code: &Code<'_>, operand: Node<'t>) -> Option<Node<'t>> {
    operand
        .parent()
        .filter(|&it| code.role(it) == NodeRole::Binary)
}

fn opposite_of(operator: &str) -> Option<&'static str> {
    match operator {
        "+" => Some("-"),
        "-" => Some("+"),
        "+=" => Some("-="),
        "-=" => Some("+="),
        _ => None,
    }
}

fn without_a_neutral_operand<'t>(
    code: &Code<'_>,
    node: Node<'t>,
    text: &str,
) -> Option<(Node<'t>, String)> {
    let whole = binary_around(code, node)?;
    let (left, operator, right) = code.operation(whole)?;
    let kept = match (operator.text, text, node == right) {
        ("+" | "-", "0", true) | ("*", "1", true) => left,
        ("+", "0", false) | ("*", "1", false) => right,
        _ => return None,
    };
    Some((whole, code.text_of(kept).to_owned()))
}

fn with_one_offset<'t>(code: &Code<'_>, node: Node<'t>, text: &str) -> Option<(Node<'t>, String)> {
    let offset = |text: &str| {
        let signed = text.replace(' ', "");
        signed
            .starts_with(['+', '-'])
            .then(|| signed.parse::<i32>().ok())?
    };
    let added = offset(text.strip_prefix(code.text_of(node))?)?;
    let (left, ..) = code
        .operation(node)
        .filter(|_| code.role(node) == NodeRole::Binary)?;
    let own = offset(code.text.get(left.end_byte()..node.end_byte())?)?;
    let (base, sum) = (code.text_of(left), own.checked_add(added)?);
    let text = match sum {
        0 => base.to_owned(),
        1.. => format!("{base} + {sum}"),
        _ => format!("{base} - {}", sum.unsigned_abs()),
    };
    Some((node, text))
}

fn with_one_sign<'t>(code: &Code<'_>, node: Node<'t>, text: &str) -> Option<(Node<'t>, String)> {
    let own = text
        .strip_prefix('-')
        .filter(|&rest| rest == code.text_of(node))?;
    let whole = node.parent()?;
    let (left, operator, _) = code.operation(whole).filter(|&(.., right)| right == node)?;
    let opposite = opposite_of(operator.text)?;
    let is_plain = code.role(node) != NodeRole::Binary;
    is_plain.then(|| (whole, format!("{} {opposite} {own}", code.text_of(left))))
}

fn with_cancelled_offset<'t>(
    code: &Code<'_>,
    node: Node<'t>,
    text: &str,
) -> Option<(Node<'t>, String)> {
    let whole = binary_around(code, node)?;
    let (_, operator, right) = code.operation(whole).filter(|&(left, ..)| left == node)?;
    let opposite = opposite_of(operator.text)?;
    let rest = text.strip_suffix(&format!(" {opposite} {}", code.text_of(right)))?;
    Some((whole, rest.to_owned()))
}
