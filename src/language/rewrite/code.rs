//! A parsed source, seen through the roles that its nodes play in every language.

use std::ops::Range;

use tree_sitter::{Node, Parser, Tree};

use super::dialect::{Dialect, NodeRole};
use crate::language::Syntax;

/// A macro in a macro shows only once the outer one is masked.
const MOST_MASKINGS: usize = 4;
/// Deeper trees are generated tables or chains, and walking up them costs too much.
const DEEPEST: u32 = 200;

pub struct Operator<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
}

pub struct Code<'a> {
    pub text: &'a str,
    pub dialect: &'static Dialect,
    tree: Tree,
    line_starts: Vec<usize>,
}

impl<'a> Code<'a> {
    /// None for a language without a grammar.
    pub fn parse(text: &'a str, syntax: Syntax) -> Option<Self> {
        let dialect = Dialect::of(syntax)?;
        let mut parser = Parser::new();
        // A `.c` file often holds C++, whose grammar reads both.
        let read_as = if syntax == Syntax::C {
            Syntax::Cpp
        } else {
            syntax
        };
        parser.set_language(&read_as.grammar()?).ok()?;
        let mut code = Self {
            text,
            dialect,
            tree: parser.parse(text, None)?,
            line_starts: std::iter::once(0)
                .chain(text.match_indices('\n').map(|(at, _)| at + 1))
                .collect(),
        };
        let mut masked = text.as_bytes().to_vec();
        for _ in 0..MOST_MASKINGS {
            let before = masked.clone();
            (dialect.mask_macros)(&code, &mut masked);
            if masked == before {
                break;
            }
            code.tree = parser.parse(&masked, None)?;
        }
        Some(code)
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// Every named node, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        below(self.root())
    }

    pub fn role(&self, node: Node<'_>) -> NodeRole {
        (self.dialect.role)(node.kind())
    }

    /// As the user wrote it, whatever was masked.
    pub fn text_of(&self, node: Node<'_>) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// Counts from 1.
    pub fn line_at(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The blanks before `offset`, if nothing else precedes it on its line.
    pub fn indent_at(&self, offset: usize) -> Option<&'a str> {
        let before = &self.text[self.line_starts[self.line_at(offset) as usize - 1]..offset];
        before.trim().is_empty().then_some(before)
    }

    /// The name of a called function, with whatever qualifies it: `Math.max`.
    pub fn callee(&self, call: Node<'_>) -> &'a str {
        let end = (call.child_by_field_name("arguments")).map_or(0, |list| list.start_byte());
        let name = self.text.get(call.start_byte()..end);
        name.unwrap_or_default().trim_end()
    }

    /// For a member, its name.
    pub fn last_word(&self, node: Node<'_>) -> &'a str {
        parts(node).pop().map_or("", |last| self.text_of(last))
    }

    pub fn is_called(&self, node: Node<'_>) -> bool {
        node.parent().is_some_and(|call| {
            // Java's grammar has no node for a method with its object.
            let is_java = call.kind() == "method_invocation";
            call.child_by_field_name(if is_java { "name" } else { "function" }) == Some(node)
        })
    }

    /// The operator that stands between two operands.
    pub fn operator(&self, left: Node<'_>, right: Node<'_>) -> Operator<'a> {
        let between = self
            .text
            .get(left.end_byte()..right.start_byte())
            .unwrap_or_default();
        let start = right.start_byte() - between.trim_start().len();
        let text = between.trim();
        Operator {
            text,
            range: start..start + text.len(),
        }
    }

    /// For a binary operation or an assignment.
    pub fn operation<'t>(&self, node: Node<'t>) -> Option<(Node<'t>, Operator<'a>, Node<'t>)> {
        match parts(node)[..] {
            [left, right] if matches!(self.role(node), NodeRole::Binary | NodeRole::Assignment) => {
                Some((left, self.operator(left, right), right))
            }
            _ => None,
        }
    }

    /// A statement that holds no other, and declares nothing.
    pub fn is_simple_statement(&self, node: Node<'_>) -> bool {
        match self.role(node) {
            // In Rust, these are expressions inside a statement.
            NodeRole::Statement => {
                parts(node).first().is_some_and(|&inner| {
                    !matches!(
                        self.role(inner),
                        NodeRole::If | NodeRole::Loop | NodeRole::Block | NodeRole::Switch
                    )
                }) && !node.has_error()
            }
            NodeRole::Return | NodeRole::Break | NodeRole::Continue => {
                node.kind().ends_with("statement")
            }
            _ => false,
        }
    }

    /// Whether it is one of a row of statements, so that another can be put beside it.
    pub fn is_listed(&self, node: Node<'_>) -> bool {
        node.parent()
            .is_some_and(|parent| matches!(self.role(parent), NodeRole::Block | NodeRole::Script))
            && (!self.dialect.is_indented || self.indent_at(node.start_byte()).is_some())
    }

    /// The expression that an `if` or a loop tests, without the parentheses of the syntax.
    pub fn condition<'t>(&self, node: Node<'t>) -> Option<Node<'t>> {
        let condition = node
            .child_by_field_name("condition")
            .filter(|_| !self.is_macro_loop(node))?;
        let condition = match parts(condition)[..] {
            [inner] if self.role(condition) == NodeRole::Parenthesized => inner,
            _ if self.role(condition) == NodeRole::Parenthesized => return None,
            _ => condition,
        };
        (self.role(condition) != NodeRole::Declaration && !condition.kind().starts_with("let_"))
            .then_some(condition)
    }

    /// Such as `rep(i, n)`, whose keyword is there only in the masked text.
    pub fn is_macro_loop(&self, node: Node<'_>) -> bool {
        let keyword = node
            .child(0)
            .filter(|keyword| matches!(keyword.kind(), "for" | "if"));
        keyword.is_some_and(|keyword| {
            let rest = self.text.get(keyword.start_byte()..).unwrap_or_default();
            rest.split(|letter: char| !letter.is_alphanumeric()).next() != Some(keyword.kind())
        })
    }

    /// The `i` of `rep(i, n)`.
    pub fn macro_counter(&self, node: Node<'_>) -> Option<&'a str> {
        let (_, arguments) = self
            .is_macro_loop(node)
            .then(|| self.text_of(node))?
            .split_once('(')?;
        let name = arguments.split_once(',')?.0.trim();
        name.chars().all(char::is_alphanumeric).then_some(name)
    }

    /// What separates a statement from one that is put next to it.
    pub fn gap_at(&self, statement: Node<'_>) -> String {
        match self.indent_at(statement.start_byte()) {
            Some(indent) => format!("\n{indent}"),
            None if self.dialect.is_indented => "; ".to_owned(),
            None => " ".to_owned(),
        }
    }

    /// As a statement.
    pub fn assignment(&self, name: &str, value: Node<'_>) -> String {
        let (value, end) = (self.text_of(value), self.dialect.words.semicolon);
        format!("{name} = {value}{end}")
    }

    /// Whether the compiler may have to evaluate it, so that it can call nothing of the judge's.
    pub fn is_constant(&self, node: Node<'_>) -> bool {
        ancestors(node).any(|outer| (self.dialect.is_constant)(self, outer))
    }
}

/// `node` and the named nodes under it, each before its children.
pub fn below(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut pending = vec![(node, 0)];
    std::iter::from_fn(move || {
        let (node, depth) = pending.pop()?;
        if depth < DEEPEST {
            pending.extend(parts(node).into_iter().rev().map(|part| (part, depth + 1)));
        }
        Some(node)
    })
}

/// `node`, its parent, and so on.
pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(node), Node::parent)
}

/// The named children, without comments.
pub fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk())
        .filter(|part| !part.kind().ends_with("comment"))
        .collect()
}

/// What lies between a node's brackets.
pub fn inside(node: Node<'_>) -> Range<usize> {
    node.start_byte() + 1..(node.end_byte() - 1).max(node.start_byte() + 1)
}
