//! Ways through a syntax tree.

use std::ops::Range;

use tree_sitter::Node;

use crate::base::budget::source::DEEPEST_NODE;
use crate::base::interrupt;

/// `node` and the named nodes under it, each before its children. Ctrl-C cuts the walk short, and
/// with it every loop over a tree.
pub fn below(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut pending = vec![(node, 0)];
    std::iter::from_fn(move || {
        let (node, depth) = pending.pop().filter(|_| interrupt::check().is_ok())?;
        if depth < DEEPEST_NODE {
            pending.extend(parts(node).into_iter().rev().map(|part| (part, depth + 1)));
        }
        Some(node)
    })
}

/// `node`, its parent, and so on.
pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(node), Node::parent)
}

/// The statement around an `if` or a loop, in a grammar that takes those for expressions.
pub fn wrapped(node: Node<'_>) -> Node<'_> {
    node.parent()
        .filter(|&it| unwrapped(it) == node)
        .unwrap_or(node)
}

/// The `if` or the loop that such a statement holds. Any other node stays as it is.
pub fn unwrapped(node: Node<'_>) -> Node<'_> {
    let is_compound = |inner: &Node<'_>| {
        node.kind() == "expression_statement"
            && inner
                .kind()
                .strip_suffix("_expression")
                .is_some_and(|it| matches!(it, "if" | "for" | "while" | "loop" | "match"))
    };
    node.named_child(0).filter(is_compound).unwrap_or(node)
}

/// The named children, without comments.
pub fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk())
        .filter(|part| !part.kind().ends_with("comment"))
        .collect()
}

pub fn first_part(node: Node<'_>) -> Option<Node<'_>> {
    parts(node).first().copied()
}

pub fn last_part(node: Node<'_>) -> Option<Node<'_>> {
    parts(node).pop()
}

/// Whether `inner` starts within `outer`.
pub fn holds(outer: Node<'_>, inner: Node<'_>) -> bool {
    outer.byte_range().contains(&inner.start_byte())
}

/// What lies between a node's brackets.
pub fn inside(node: Node<'_>) -> Range<usize> {
    node.start_byte() + 1..(node.end_byte() - 1).max(node.start_byte() + 1)
}

pub fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk())
        .collect()
}
