//! The edits found so far, and the terms in scope from which new code is built.

use std::collections::{BTreeMap, HashSet};

use tree_sitter::Node;

use super::edit::{Clues, Edit, Splice};
use super::folding::folded;
use super::precedence::fitted;
use crate::language::syntax::{
    Code, NodeRole, Variable, Variables, ancestors, below, is_word_of, parts,
};

/// The terms of a place that count as near, and all of them.
pub const NEAR: usize = 5;
const TERMS: usize = 18;
/// Terms are taken from so many lines around a place.
const REACH: u32 = 40;
pub const COMPARISONS: &str = "< <= > >= == !=";

pub struct Editor<'a> {
    pub code: &'a Code<'a>,
    pub variables: &'a Variables<'a>,
    pub clues: &'a Clues,
    /// The nodes that start on each line.
    pub lines: BTreeMap<u32, Vec<Node<'a>>>,
    pub edits: Vec<Edit>,
}

/// What can be written at one place, the nearest first.
#[derive(Default)]
pub struct Terms<'a> {
    pub numbers: Vec<String>,
    /// Those of the numbers that can be assigned to.
    pub targets: Vec<String>,
    /// The first number of each list.
    pub firsts: Vec<String>,
    /// Each with the kind of test that it is.
    pub tests: Vec<(String, &'static str)>,
    pub variables: Vec<&'a Variable<'a>>,
}

impl<'a> Editor<'a> {
    pub fn new(code: &'a Code<'a>, variables: &'a Variables<'a>, clues: &'a Clues) -> Self {
        let mut lines: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        code.nodes().for_each(|node| {
            lines
                .entry(code.line_at(node.start_byte()))
                .or_default()
                .push(node)
        });
        Self {
            code,
            variables,
            clues,
            lines,
            edits: Vec::new(),
        }
    }

    pub fn add(&mut self, class: &str, changes: Vec<Splice>) {
        // The ends of a masked node may fall inside a character.
        let old = |change: &Splice| self.code.text.get(change.range.clone());
        if changes.iter().all(|it| old(it).is_some())
            && changes.iter().any(|it| old(it) != Some(&it.text))
        {
            self.edits.push(Edit::new(class, changes));
        }
    }

    /// Puts an expression in the place of a node, in parentheses if it needs them there.
    pub fn replace(&mut self, class: &str, node: Node<'_>, text: &str) {
        let folded = folded(self.code, node, text);
        let (node, text) = folded
            .as_ref()
            .map_or((node, text), |(node, text)| (*node, text));
        let (all, range) = (self.code.text, node.byte_range());
        if let (Some(before), Some(after), false) = (
            all.get(..range.start),
            all.get(range.end..),
            range.is_empty(),
        ) {
            let starts_a_statement = node
                .parent()
                .is_some_and(|it| self.code.role(it) == NodeRole::Statement);
            self.add(
                class,
                vec![Splice::new(
                    range,
                    fitted(text, if starts_a_statement { "" } else { before }, after),
                )],
            );
        }
    }

    pub fn exchange(&mut self, class: &str, one: Node<'_>, other: Node<'_>) {
        let put = |at: Node<'_>, from| Splice::new(at.byte_range(), self.code.text_of(from));
        self.add(class, vec![put(one, other), put(other, one)]);
    }

    /// The nodes around a place: those of its own line, and then outwards, earlier lines first.
    pub fn around(&self, node: Node<'_>) -> impl Iterator<Item = Node<'a>> + use<'_, 'a> {
        let line = self.code.line_at(node.start_byte());
        let lines = (1..=REACH).flat_map(move |away| [line.saturating_sub(away), line + away]);
        [line]
            .into_iter()
            .chain(lines)
            .filter_map(|line| self.lines.get(&line))
            .flatten()
            .copied()
            .take(4000)
    }

    pub fn is_in_scope(&self, variable: &Variable<'_>, at: Node<'_>) -> bool {
        let declarator = variable
            .declared
            .parent()
            .filter(|_| variable.initial.is_some() || self.code.role(at) == NodeRole::Declaration);
        self.variables.is_visible(variable, at)
            && !declarator.is_some_and(|own| own.byte_range().contains(&at.start_byte()))
    }

    /// Whether the variable under `node`, or the first of them, is declared never to change.
    pub fn is_read_only(&self, node: Node<'_>) -> bool {
        let variable = below(node).find_map(|name| self.variables.named_by(name));
        let declaration = variable.and_then(|it| {
            ancestors(it.declared)
                .take(5)
                .find(|&outer| self.code.role(outer) == NodeRole::Declaration)
        });
        let words = declaration
            .map_or("", |it| self.code.text_of(it))
            .split_whitespace();
        !self.code.dialect.words.is_duck_typed
            && words
                .take(4)
                .any(|word| is_word_of("const constexpr final", word))
    }

    /// Whether the code under `node` would mean the same at another place.
    pub fn can_move(&self, node: Node<'_>, to: Node<'_>) -> bool {
        let leaves_its_object = self.code.function_of(node) != self.code.function_of(to)
            && below(node).any(|it| it.kind() == "this");
        let mut used = below(node).filter_map(|name| self.variables.named_by(name));
        !leaves_its_object
            && used.all(|it| {
                self.is_in_scope(it, to)
                    || node.byte_range().contains(&it.declared.start_byte())
                        && it.declared != node
                        && self.code.role(node) != NodeRole::Name
                        && self.code.is_step(node)
            })
    }

    /// Whether it can be worked out once more, to no effect.
    pub fn is_pure(&self, node: Node<'_>) -> bool {
        below(node).all(|it| match self.code.role(it) {
            NodeRole::Call => is_word_of(
                "len size length abs min max sum isEmpty empty contains",
                self.code
                    .callee(it)
                    .rsplit(['.', ':'])
                    .next()
                    .unwrap_or_default(),
            ),
            role => !matches!(
                role,
                NodeRole::Assignment | NodeRole::Step | NodeRole::Function
            ),
        }) && !self.code.reads_input(node)
    }

    /// `length` writes the length of a list.
    pub fn terms(
        &self,
        at: Node<'_>,
        length: impl Fn(&Variable<'_>) -> Option<String>,
    ) -> Terms<'a> {
        let (code, mut terms, mut seen) = (self.code, Terms::default(), HashSet::new());
        for node in self.around(at).filter(|node| node.byte_range().len() <= 40) {
            let (role, text) = (code.role(node), code.text_of(node));
            let is_a_term = matches!(
                role,
                NodeRole::Name
                    | NodeRole::Index
                    | NodeRole::Member
                    | NodeRole::Call
                    | NodeRole::Binary
            );
            if !is_a_term
                || seen.contains(text)
                || code.is_called(node)
                || role == NodeRole::Name && self.variables.named_by(node).is_none()
                || !self.can_move(node, at)
                || !self.is_pure(node)
            {
                continue;
            }
            seen.insert(text);
            terms.variables.extend(self.variables.named_by(node));

            if self.is_test(node) && terms.tests.len() < 4 * NEAR {
                terms
                    .tests
                    .extend([(text.to_owned(), "copied"), (self.negated(node), "negated")]);
            } else if self.variables.is_number(node)
                && (role != NodeRole::Binary || below(node).count() <= 3)
            {
                terms.numbers.push(text.to_owned());
                terms.targets.extend(
                    (matches!(role, NodeRole::Name | NodeRole::Index | NodeRole::Member)
                        && !self.is_read_only(node)
                        && !text.ends_with(".length"))
                    .then(|| text.to_owned()),
                );
            }
        }
        // The counter of a loop that a macro writes has no name in the tree.
        let counters = ancestors(at).filter_map(|outer| {
            self.variables
                .all
                .iter()
                .find(|it| it.declared == outer && code.role(outer) != NodeRole::Name)
        });
        for counter in counters
            .filter(|it| seen.insert(it.name))
            .collect::<Vec<_>>()
        {
            terms.variables.insert(0, counter);
            terms.numbers.insert(0, counter.name.to_owned());
        }
        if self.clues.crashed && code.text.contains("null") {
            let members = code.head(at).into_iter().flat_map(below).filter(|&it| {
                code.role(it) == NodeRole::Member || it.kind() == "method_invocation"
            });
            let objects = members
                .filter_map(|it| parts(it).first().copied())
                .filter(|&it| self.is_value(it) && self.is_pure(it));
            terms.tests.extend(
                objects
                    .take(NEAR)
                    .map(|it| (format!("{} != null", code.text_of(it)), "null")),
            );
        }
        terms.numbers.truncate(TERMS);
        let lengths = terms
            .variables
            .iter()
            .filter_map(|it| length(it))
            .filter(|it| !seen.contains(&**it));
        terms.numbers.extend(lengths.take(3).collect::<Vec<_>>());
        let lists = terms
            .variables
            .iter()
            .filter(|it| it.holds_numbers && it.dimensions > 0);
        let firsts = lists.map(|it| format!("{}{}", it.name, "[0]".repeat(it.dimensions)));
        terms.firsts = firsts.take(3).collect();
        terms.targets.truncate(NEAR);
        terms.variables.truncate(TERMS);
        let near: Vec<_> = terms
            .numbers
            .iter()
            .filter(|it| terms.targets.contains(it))
            .take(NEAR - 1)
            .collect();
        for (place, one) in near.iter().enumerate() {
            terms.tests.extend(
                ["== 0", "!= 0", "> 0", "< 0", ">= 0", "== 1", "> 1"]
                    .map(|rest| (format!("{one} {rest}"), "constant")),
            );
            for factor in &self.clues.factors {
                terms.tests.extend(
                    ["==", "!="]
                        .map(|relation| (format!("{one} % {factor} {relation} 0"), "factor")),
                );
            }
            for other in &near[place + 1..] {
                terms.tests.extend(
                    ["==", "!=", "<", ">"]
                        .map(|relation| (format!("{one} {relation} {other}"), "pair")),
                );
            }
        }
        terms
    }

    pub fn negated(&self, test: Node<'_>) -> String {
        let (code, not) = (self.code, self.code.dialect.words.not);
        let opposites = ["== !=", "!= ==", "< >=", ">= <", "> <=", "<= >"]
            .map(|pair| pair.split_once(' ').unwrap_or_default());
        let mut inner = std::iter::successors(Some(test), |&it| {
            parts(it)
                .pop()
                .filter(|_| code.role(it) == NodeRole::Parenthesized)
        });
        let denied = inner.find(|&it| {
            code.role(it) == NodeRole::Unary && code.text_of(it).starts_with(not.trim())
        });
        if let Some(operand) = denied.and_then(|it| parts(it).pop()) {
            return code.text_of(operand).to_owned();
        }
        let flipped = code.operation(test).and_then(|(left, operator, right)| {
            let (_, opposite) = opposites.iter().find(|(own, _)| *own == operator.text)?;
            Some(format!(
                "{} {opposite} {}",
                code.text_of(left),
                code.text_of(right)
            ))
        });
        flipped.unwrap_or_else(|| format!("{not}{}", fitted(code.text_of(test), not, "")))
    }

    /// Whether its value is a truth.
    pub fn is_test(&self, node: Node<'_>) -> bool {
        let code = self.code;
        let is_of = |node, operators| {
            code.operation(node)
                .is_some_and(|(_, it, _)| is_word_of(operators, it.text) || it.text == "not in")
        };
        let is_tested = ancestors(node)
            .skip(1)
            .take(2)
            .any(|owner| code.condition(owner) == Some(node));
        let logic = "&& || and or";
        is_tested
            || node.kind() == "comparison_operator"
            || is_of(node, COMPARISONS)
            || is_of(node, logic)
            || node.parent().is_some_and(|it| {
                code.operation(it)
                    .is_some_and(|(_, it, _)| is_word_of(logic, it.text))
            })
    }

    /// Whether it is an expression whose value is used, so that another could stand there.
    pub fn is_value(&self, node: Node<'_>) -> bool {
        let code = self.code;
        let Some(parent) = node.parent() else {
            return false;
        };
        let is_an_expression = match code.role(node) {
            NodeRole::Name => self
                .variables
                .named_by(node)
                .is_some_and(|it| it.declared != node),
            NodeRole::Parenthesized => code.field(parent, "condition") != Some(node),
            NodeRole::Other => [
                "conditional_expression",
                "ternary_expression",
                "infix_expression",
            ]
            .contains(&node.kind()),
            NodeRole::Number
            | NodeRole::Text
            | NodeRole::Truth
            | NodeRole::Binary
            | NodeRole::Unary
            | NodeRole::Cast
            | NodeRole::Call
            | NodeRole::Index
            | NodeRole::Member
            | NodeRole::List
            | NodeRole::Comprehension => true,
            _ => false,
        };
        is_an_expression
            && !code.is_called(node)
            && code.role(parent) != NodeRole::Statement
            && !code.is_simple_statement(node)
            && !self.is_target(node)
            && !self.is_a_stream(node)
    }

    /// Such as `cin >> a` within a longer chain.
    pub fn is_a_stream(&self, node: Node<'_>) -> bool {
        let text = self.code.text_of(node).trim_start_matches("std::");
        self.code.role(node) == NodeRole::Binary
            && (text.starts_with("cin") || text.starts_with("cout"))
    }

    /// Whether the node is written to, or its address taken.
    pub fn is_target(&self, node: Node<'_>) -> bool {
        let code = self.code;
        let whole = ancestors(node)
            .skip(1)
            .take_while(|&outer| code.role(outer) == NodeRole::List)
            .last()
            .unwrap_or(node);
        whole
            .parent()
            .is_some_and(|parent| match code.role(parent) {
                NodeRole::Step => true,
                NodeRole::Binary => self.is_a_stream(parent) && code.reads_input(parent),
                _ => {
                    code.text_of(parent).starts_with('&')
                        || parent.kind().ends_with("al_statement")
                        || code.field(parent, "left") == Some(whole)
                }
            })
    }

    /// Where an expression stands, as a part of a class.
    pub fn context(&self, node: Node<'_>) -> &'static str {
        let code = self.code;
        let outer = ancestors(node)
            .skip(1)
            .find(|&it| code.role(it) != NodeRole::Parenthesized)
            .unwrap_or(node);
        let statement = ancestors(node)
            .find(|&it| code.is_step(it))
            .map(|it| code.role(it));
        match code.role(outer) {
            _ if code.is_printed(node) => "printed",
            NodeRole::Index if parts(outer).first() != Some(&node) => "index",
            _ if statement == Some(NodeRole::Loop) => "bound",
            _ if self.is_test(outer) => "compared",
            NodeRole::Return => "returned",
            _ if [code.field(outer, "value"), code.field(outer, "right")].contains(&Some(node))
                && code.role(outer) != NodeRole::Binary =>
            {
                "assigned"
            }
            NodeRole::Binary => "operand",
            NodeRole::Arguments => "argument",
            _ => "other",
        }
    }
}
