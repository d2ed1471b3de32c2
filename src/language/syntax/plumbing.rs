//! The code of a contestant's template that only reads and writes. Every run goes through it, and
//! it is hardly ever at fault.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::Node;

use super::code::Code;
use super::role::NodeRole;

/// What the name of a class for input or output has in it.
const CLASS_WORDS: [&str; 8] = [
    "Scan", "Reader", "Input", "Writer", "Printer", "Output", "FastI", "FastRead",
];

/// And its text, unlike that of a `GrahamScan`.
const STREAM_WORDS: [&str; 7] = [
    "Stream",
    "System.in",
    "System.out",
    "stdin",
    "stdout",
    "getchar",
    "putchar",
];

/// Helpers of helpers are followed this deep.
const DEPTH: usize = 3;

pub struct Plumbing(Vec<Range<usize>>);

impl Plumbing {
    /// Such classes; functions that are named as readers are and return what they read; and the
    /// functions that only those call.
    pub fn of(code: &Code<'_>) -> Self {
        let name_of = |node: Node<'_>| {
            let declarator = || {
                node.child_by_field_name("declarator")?
                    .child_by_field_name("declarator")
            };
            node.child_by_field_name("name")
                .or_else(declarator)
                .map(|name| name.byte_range())
        };
        let (mut plumbing, mut others, mut uses) =
            (Self(Vec::new()), Vec::new(), HashMap::<_, Vec<_>>::new());
        for node in code.nodes() {
            let (role, range) = (code.role(node), node.byte_range());
            let name = name_of(node)
                .and_then(|name| code.text.get(name))
                .unwrap_or_default();
            let is_a_class = code
                .field(node, "body")
                .is_some_and(|it| code.role(it) == NodeRole::Members);
            if role == NodeRole::Name {
                uses.entry(code.text_of(node))
                    .or_default()
                    .push(range.start);
            } else if is_a_class
                && CLASS_WORDS.iter().any(|word| name.contains(word))
                && !code.text_of(node).contains("main(")
                && STREAM_WORDS
                    .iter()
                    .any(|word| code.text_of(node).contains(word))
                || role == NodeRole::Function
                    && is_a_reader(name)
                    && code.field(node, "body").is_some_and(|body| {
                        code.text_of(body).contains("return")
                            && (code.reads_input(body) || code.text_of(body).contains("getchar"))
                    })
            {
                plumbing.0.push(range);
            } else if role == NodeRole::Function && name != "main" {
                others.push((name, range));
            }
        }
        for _ in 0..DEPTH {
            let is_a_helper = |(name, range): &mut (&str, Range<usize>)| {
                let mut calls = uses
                    .get(name)
                    .into_iter()
                    .flatten()
                    .filter(|at| !range.contains(at))
                    .peekable();
                calls.peek().is_some() && calls.all(|&at| plumbing.contains(at))
            };
            let helpers =
                Vec::from_iter(others.extract_if(.., is_a_helper).map(|(_, range)| range));
            plumbing.0.extend(helpers);
        }
        plumbing
    }

    pub fn contains(&self, offset: usize) -> bool {
        self.0.iter().any(|range| range.contains(&offset))
    }
}

/// Such as `nextInt` or `read_line`, but not `next_state`.
fn is_a_reader(name: &str) -> bool {
    let rest = ["next", "read", "hasNext"]
        .iter()
        .find_map(|start| name.strip_prefix(start));
    rest.is_some_and(|rest| {
        let kind = rest.trim_start_matches('_').to_lowercase();
        [
            "", "int", "long", "double", "line", "char", "byte", "string", "token",
        ]
        .contains(&kind.trim_end_matches("array"))
    })
}
