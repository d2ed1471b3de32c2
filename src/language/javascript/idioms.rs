//! What edits need to know of JavaScript.

use tree_sitter::Node;

use crate::language::syntax::{Code, Idioms, NodeRole, Switching};

pub const IDIOMS: Idioms = Idioms {
    rules: RULES,
    redirect,
    switching: Switching::Loader(|_| include_str!("runtime/loader.js").to_owned(), ""),
    inference: None,
};

const RULES: &str = "
    any       $a / $b => Math.floor($a / $b)
    any       $a.sort() => $a.sort((a, b) => a - b)
    any       $a.fill($b) => Array.from($a, () => $b)
    operand   $a => Number($a)
    returned  $a => $V = $a
    taken     $a => structuredClone($a)
    length:list $a => $a.length
    insert:list $a => $a.sort((a, b) => a - b); | $a.fill(0); | $a.pop();
";

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    let call = node.parent()?.parent()?;
    let is_name = node.prev_named_sibling().is_none() && code.role(node) == NodeRole::Text;
    (is_name && code.callee(call).ends_with("readFileSync") && code.opens_a_file(call))
        .then(|| "0".to_owned())
}
