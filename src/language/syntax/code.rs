//! A parsed source, seen through the roles that its nodes play in every language.

use std::ops::{ControlFlow, Range};

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::role::NodeRole;

use super::vocabulary::{Vocabulary, Words, words_in};
use super::walk::{ancestors, below, parts, wrapped};
use crate::base::budget::source::{MOST_MASKINGS, MOST_PARSING};
use crate::base::interrupt;

/// How to read the syntax tree of one language.
pub struct Dialect {
    pub tree_sitter: fn() -> tree_sitter::Language,
    pub role: fn(kind: &str) -> NodeRole,
    /// A node's `body`, `value` or the like, which most grammars name themselves.
    pub field: for<'t> fn(Node<'t>, &str) -> Option<Node<'t>>,
    /// Whether an assignment or a call is a statement without a node around it.
    pub has_bare_statements: bool,
    /// Overwrites uses of macros with code of the same length that the grammar can read.
    pub mask_macros: fn(&Code<'_>, &mut [u8]),
    /// Whether the compiler may have to evaluate what is in this node.
    pub is_constant: fn(&Code<'_>, Node<'_>) -> bool,
    /// The patterns in which a node declares variables.
    pub declared_by: for<'t> fn(&Code<'_>, Node<'t>) -> Vec<Node<'t>>,
    /// The starts of statements that must come first in their block.
    pub leading: Words,
    /// Whether blocks are marked by indentation, and statements end with their line.
    pub is_indented: bool,
    /// Whether variables are declared in a block. If not, an assignment makes one for the function.
    pub has_block_scope: bool,
    /// Whether a function sees the globals that are declared after it.
    pub sees_later_globals: bool,
    pub words: Vocabulary,
}

impl Dialect {
    /// The one entry to the parser. None if the text takes too long, or after Ctrl-C.
    pub fn parse(&self, text: &[u8]) -> Option<Tree> {
        let mut parser = Parser::new();
        parser.set_language(&(self.tree_sitter)()).ok()?;
        let mut budget = 0..MOST_PARSING;
        let mut go_on = |_: &ParseState| match budget.next() {
            Some(_) if interrupt::check().is_ok() => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        };
        let options = ParseOptions::new().progress_callback(&mut go_on);
        let mut read = |offset, _| text.get(offset..).unwrap_or_default();
        parser.parse_with_options(&mut read, None, Some(options))
    }
}

pub fn named_field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name)
}

pub struct OperatorSpan<'a> {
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
    /// None for a text that takes too long to parse.
    pub fn parse(text: &'a str, dialect: &'static Dialect) -> Option<Self> {
        let mut code = Self {
            text,
            dialect,
            tree: dialect.parse(text.as_bytes())?,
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
            code.tree = dialect.parse(&masked)?;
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

    pub fn is(&self, node: Node<'_>, role: NodeRole) -> bool {
        self.role(node) == role
    }

    /// Whether its parent has this role.
    pub fn is_within(&self, node: Node<'_>, role: NodeRole) -> bool {
        node.parent().is_some_and(|parent| self.is(parent, role))
    }

    pub fn field<'t>(&self, node: Node<'t>, name: &str) -> Option<Node<'t>> {
        (self.dialect.field)(node, name)
    }

    /// The innermost function around a node, or else the root.
    pub fn function_of<'t>(&self, node: Node<'t>) -> Node<'t> {
        let is_end =
            |outer: &Node<'_>| self.role(*outer) == NodeRole::Function || outer.parent().is_none();
        ancestors(node).find(is_end).unwrap_or(node)
    }

    pub fn function_name(&self, function: Node<'_>) -> Option<&'a str> {
        let declared = || named_field(named_field(function, "declarator")?, "declarator");
        Some(self.text_of(named_field(function, "name").or_else(declared)?))
    }

    /// The innermost step around a node, or the node itself.
    pub fn step_of<'t>(&self, node: Node<'t>) -> Option<Node<'t>> {
        ancestors(node).find(|&outer| self.is_step(outer))
    }

    /// Of a statement, the parts that are no statements themselves: the head of a loop, say.
    pub fn head<'t>(&self, statement: Node<'t>) -> Vec<Node<'t>> {
        let bodies = ["body", "consequence", "alternative"].map(|name| self.field(statement, name));
        let is_body = |part: &Node<'_>| {
            bodies.contains(&Some(*part))
                || matches!(
                    self.role(*part),
                    NodeRole::Block | NodeRole::Else | NodeRole::If | NodeRole::Case
                )
        };
        match self.role(statement) {
            NodeRole::If | NodeRole::Loop | NodeRole::Switch | NodeRole::Function => {
                parts(statement)
                    .into_iter()
                    .filter(|part| !is_body(part))
                    .collect()
            }
            _ => vec![statement],
        }
    }

    /// Whether it is something that a line does: a simple statement, a declaration, or a head.
    pub fn is_step(&self, node: Node<'_>) -> bool {
        let is_in_a_head = || {
            node.parent().is_some_and(|parent| {
                matches!(self.role(parent), NodeRole::Loop | NodeRole::Other)
                    && self.field(parent, "body") != Some(node)
                    && parent.parent().is_some()
                    && !parent.kind().starts_with("preproc")
            })
        };
        match self.role(node) {
            NodeRole::If | NodeRole::Loop | NodeRole::Switch => true,
            NodeRole::Declaration => !is_in_a_head(),
            _ => self.is_simple_statement(node),
        }
    }

    /// Whether it takes something from standard input, to judge by its words.
    pub fn reads_input(&self, node: Node<'_>) -> bool {
        let is_reader = |word: &str| {
            ["cin", "input", "stdin"].contains(&word)
                || ["scan", "Scan", "Fscan", "read", "next"]
                    .iter()
                    .any(|start| word.starts_with(start) && word != "next_permutation")
        };
        words_in(self.text_of(node)).any(is_reader)
    }

    /// The text that the user wrote, even where a macro was masked.
    pub fn text_of(&self, node: Node<'_>) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// Counts from 1.
    pub fn line_at(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The blanks before `offset`, if nothing else precedes it on its line.
    pub fn indent_at(&self, offset: usize) -> Option<&'a str> {
        let start = self.line_starts[self.line_at(offset) as usize - 1];
        let before = self.text.get(start..offset)?;
        before.trim().is_empty().then_some(before)
    }

    /// The name of a called function, with whatever qualifies it: `Math.max`.
    pub fn callee(&self, call: Node<'_>) -> &'a str {
        let end = (self.field(call, "arguments")).map_or(0, |list| list.start_byte());
        let name = self.text.get(call.start_byte()..end);
        name.unwrap_or_default().trim_end()
    }

    /// The same without what qualifies it: `max`.
    pub fn method(&self, call: Node<'_>) -> &'a str {
        self.callee(call).rsplit(['.', ':']).next().unwrap_or("")
    }

    /// The text of the last part, which for a member is its name.
    pub fn last_word(&self, node: Node<'_>) -> &'a str {
        parts(node).pop().map_or("", |last| self.text_of(last))
    }

    pub fn is_called(&self, node: Node<'_>) -> bool {
        node.parent().is_some_and(|call| {
            // Such a node holds the object and the method's name side by side.
            let is_method = call.kind() == "method_invocation";
            self.field(call, if is_method { "name" } else { "function" }) == Some(node)
        })
    }

    /// The operator that stands between two operands.
    pub fn operator(&self, left: Node<'_>, right: Node<'_>) -> OperatorSpan<'a> {
        let between = self
            .text
            .get(left.end_byte()..right.start_byte())
            .unwrap_or_default();
        let start = right.start_byte() - between.trim_start().len();
        let text = between.trim();
        OperatorSpan {
            text,
            range: start..start + text.len(),
        }
    }

    /// The operands and the operator of a binary operation or an assignment.
    pub fn operation<'t>(&self, node: Node<'t>) -> Option<(Node<'t>, OperatorSpan<'a>, Node<'t>)> {
        let is_one = matches!(self.role(node), NodeRole::Binary | NodeRole::Assignment);
        let [left, right] = is_one.then(|| parts(node))?.try_into().ok()?;
        Some((left, self.operator(left, right), right))
    }

    /// The same as texts.
    pub fn operands(&self, node: Node<'_>) -> Option<[&'a str; 3]> {
        let (left, operator, right) = self.operation(node)?;
        Some([self.text_of(left), operator.text, self.text_of(right)])
    }

    /// The operator of an operation, and else nothing.
    pub fn sign(&self, node: Node<'_>) -> &'a str {
        self.operands(node).map_or("", |[_, sign, _]| sign)
    }

    /// An expression without its parentheses.
    pub fn bare<'t>(&self, node: Node<'t>) -> Node<'t> {
        let inner = |&it: &Node<'t>| {
            parts(it)
                .pop()
                .filter(|_| self.is(it, NodeRole::Parenthesized))
        };
        std::iter::successors(Some(node), inner)
            .last()
            .unwrap_or(node)
    }

    /// A statement that holds no other, and declares nothing.
    pub fn is_simple_statement(&self, node: Node<'_>) -> bool {
        match self.role(node) {
            // Some grammars put these inside an expression statement.
            NodeRole::Statement => {
                parts(node).first().is_some_and(|&inner| {
                    !matches!(
                        self.role(inner),
                        NodeRole::If | NodeRole::Loop | NodeRole::Block | NodeRole::Switch
                    )
                }) && !node.has_error()
            }
            NodeRole::Return | NodeRole::Break | NodeRole::Continue
                if node.kind().ends_with("statement") =>
            {
                true
            }
            NodeRole::Return
            | NodeRole::Assignment
            | NodeRole::Step
            | NodeRole::Unary
            | NodeRole::Call => {
                self.dialect.has_bare_statements
                    && node.parent().is_some_and(|parent| {
                        self.role(parent) == NodeRole::Block
                            || self.field(parent, "body") == Some(node)
                                && self.role(parent) == NodeRole::Loop
                    })
            }
            _ => false,
        }
    }

    /// Whether it is one of a row of statements, so that another can be put beside it.
    pub fn is_listed(&self, node: Node<'_>) -> bool {
        wrapped(node)
            .parent()
            .is_some_and(|parent| matches!(self.role(parent), NodeRole::Block | NodeRole::Script))
            && (!self.dialect.is_indented || self.indent_at(node.start_byte()).is_some())
    }

    /// The expression that an `if` or a loop tests, without the parentheses of the syntax.
    pub fn condition<'t>(&self, node: Node<'t>) -> Option<Node<'t>> {
        let condition = self
            .field(node, "condition")
            .filter(|_| !self.is_macro_loop(node))?;
        let condition = match parts(condition)[..] {
            [inner] if self.role(condition) == NodeRole::Parenthesized => inner,
            _ if self.role(condition) == NodeRole::Parenthesized => return None,
            _ => condition,
        };
        (self.role(condition) != NodeRole::Declaration && !condition.kind().starts_with("let_"))
            .then_some(condition)
    }

    /// Whether it is a loop written with a macro, such as `rep(i, n)`.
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

    pub fn is_print(&self, statement: Node<'_>) -> bool {
        let text = self.text_of(statement);
        let is_elsewhere = [
            "stderr",
            "System.err",
            "eprint",
            "sprintf",
            "snprintf",
            ".tie",
            ".flush",
        ]
        .iter()
        .any(|word| text.contains(word));
        self.is_simple_statement(statement)
            && self
                .dialect
                .words
                .prints
                .iter()
                .any(|word| text.contains(word))
            && !is_elsewhere
            && !below(statement).any(|inner| self.role(inner) == NodeRole::Block)
    }

    /// Whether the first argument of a call is a file's name.
    pub fn opens_a_file(&self, call: Node<'_>) -> bool {
        let first = call
            .child_by_field_name("arguments")
            .and_then(|list| list.named_child(0));
        first.is_some_and(|name| {
            self.role(name) == NodeRole::Text && !self.text_of(name).contains("/dev/")
        })
    }

    /// Whether it is one of the values that a statement prints.
    pub fn is_printed(&self, node: Node<'_>) -> bool {
        let is_shown = node.parent().is_some_and(|parent| {
            self.role(parent) == NodeRole::Arguments
                || parent.kind() == "value_argument"
                || (self.operation(parent))
                    .is_some_and(|(_, operator, right)| operator.text == "<<" && right == node)
        });
        is_shown && self.is_in_a_print(node)
    }

    pub fn is_in_a_print(&self, node: Node<'_>) -> bool {
        ancestors(node)
            .find(|&outer| self.is_simple_statement(outer))
            .is_some_and(|statement| self.is_print(statement))
    }

    pub fn must_lead(&self, statement: Node<'_>) -> bool {
        let text = self.text_of(statement);
        (self.dialect.leading.iter()).any(|start| text.starts_with(start))
    }

    /// What to write before `min` and `max`. None if the language lacks them.
    pub fn math(&self) -> Option<&'static str> {
        (self.dialect.words.math)(self.text)
    }

    /// Whether the compiler may have to evaluate it, in which case it cannot be instrumented.
    pub fn is_constant(&self, node: Node<'_>) -> bool {
        ancestors(node).any(|outer| (self.dialect.is_constant)(self, outer))
    }
}
