//! Writes an edit as a person would: `n` for `n + 0` and for `n - 1 + 1`, `k - 1` for `k - 2 + 1`,
//! and `s += i` for `s -= -i`.

use tree_sitter::Node;

use super::precedence::partner;
use crate::language::syntax::{Code, NodeRole::Binary};

/// The same change as putting `text` in the place of `node`, where it has a plainer form.
pub fn folded<'t>(code: &Code<'_>, node: Node<'t>, text: &str) -> Option<(Node<'t>, String)> {
    let with_one_offset = with_one_offset(code, node, text).map(|text| (node, text));
    with_one_offset.or_else(|| with_its_neighbour(code, node, text))
}

fn with_one_offset(code: &Code<'_>, node: Node<'_>, text: &str) -> Option<String> {
    let offset = |text: &str| {
        let signed = Some(text.replace(' ', "")).filter(|it| it.starts_with(['+', '-']));
        signed?.parse::<i32>().ok()
    };
    let added = offset(text.strip_prefix(code.text_of(node))?)?;
    let [base, ..] = code.operands(node).filter(|_| code.is(node, Binary))?;
    let own = offset(code.text_of(node).strip_prefix(base)?)?;
    Some(match own.checked_add(added)? {
        0 => base.to_owned(),
        sum @ 1.. => format!("{base} + {sum}"),
        sum => format!("{base} - {}", sum.unsigned_abs()),
    })
}

fn with_its_neighbour<'t>(
    code: &Code<'_>,
    node: Node<'t>,
    text: &str,
) -> Option<(Node<'t>, String)> {
    let whole = node.parent()?;
    let [left, sign, right] = code.operands(whole)?;
    let (opposite, is_left) = (
        partner("+ - += -=", sign),
        node.start_byte() == whole.start_byte(),
    );
    let is_negated = text.strip_prefix('-') == Some(right) && !code.is(node, Binary);
    let plainer = match (sign, text, is_left) {
        ("+" | "-", "0", false) | ("*", "1", false) => left.to_owned(),
        ("+", "0", true) | ("*", "1", true) => right.to_owned(),
        ("+" | "-", _, true) => text
            .strip_suffix(&format!(" {} {right}", opposite?))?
            .to_owned(),
        (_, _, false) if is_negated => format!("{left} {} {right}", opposite?),
        _ => return None,
    };
    Some((whole, plainer))
}
