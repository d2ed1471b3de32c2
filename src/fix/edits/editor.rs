//! The edits found so far, and what may be written where. The operations are its methods, in the
//! files beside this one.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use tree_sitter::Node;

use super::edit::{Clues, Edit, Splice};
use super::folding::folded;

use super::precedence::{COMPARISONS, fitted};
use super::rules::{self, Rule};

use crate::language::syntax::{NodeRole::*, *};

/// So many of the terms at a place count as near.
pub const NEAR: usize = 5;
/// Terms are taken from so many lines around a place.
const REACH: u32 = 40;
const MOST_DIVISORS: usize = 200;
const PURE_CALLS: &str = "len size length abs min max sum isEmpty empty contains";

/// What can be written at one place, the nearest first.
#[derive(Default)]
pub struct Terms<'a> {
    pub numbers: Vec<String>,
    /// Those of the numbers that can be assigned to.
    pub targets: Vec<&'a str>,
    /// Each with the kind of test that it is.
    pub tests: Vec<(String, &'static str)>,
    pub variables: Vec<&'a Variable<'a>>,
    /// Variables and elements that hold one of the program's own classes or structs.
    pub records: Vec<Node<'a>>,
}

pub struct Editor<'a> {
    pub code: &'a Code<'a>,
    pub words: &'a Vocabulary,
    pub variables: &'a Variables<'a>,
    pub clues: &'a Clues,
    pub rules: Vec<Rule>,
    /// The nodes that start on each line.
    pub lines: BTreeMap<u32, Vec<Node<'a>>>,
    /// The offset at which each name first stands.
    pub first_mentions: HashMap<&'a str, usize>,
    /// The right sides of its remainders.
    pub divisors: Vec<Node<'a>>,
    /// Whether `int` has 32 bits.
    pub has_a_narrow_int: bool,
    /// What can be written at the place that is being edited.
    pub terms: Terms<'a>,
    pub edits: RefCell<Vec<Edit>>,
}

impl<'a> Editor<'a> {
    pub fn new(variables: &'a Variables<'a>, grammar: &Grammar, clues: &'a Clues) -> Self {
        let (code, mut lines) = (variables.code, BTreeMap::<_, Vec<_>>::new());
        let mut first_mentions = HashMap::new();
        for node in code.nodes() {
            if code.is(node, Name) {
                first_mentions
                    .entry(code.text_of(node))
                    .or_insert(node.start_byte());
            }
            let line = code.line_at(node.start_byte());
            lines.entry(line).or_default().push(node);
        }
        let remainders = code.nodes().filter(|&it| code.sign(it).starts_with('%'));
        let (words, is_redefined) = (&code.dialect.words, code.text.contains("define int "));
        Self {
            has_a_narrow_int: !is_redefined && words.wider.iter().any(|it| it.0 == "int"),
            divisors: remainders
                .filter_map(last_part)
                .take(MOST_DIVISORS)
                .collect(),
            code,
            words,
            variables,
            clues,
            rules: rules::of(grammar, code.text),
            lines,
            first_mentions,
            terms: Terms::default(),
            edits: RefCell::default(),
        }
    }

    /// The parts of `class` are joined with slashes.
    pub fn add(&self, class: &[&str], changes: impl Into<Vec<Splice>>) {
        let changes = changes.into();
        // The ends of a masked node may fall inside a character.
        let old = |change: &Splice| self.code.text.get(change.range.clone());
        let is_new = changes.iter().any(|it| old(it) != Some(&it.text));
        if is_new && changes.iter().all(|it| old(it).is_some()) {
            let edit = Edit::new(&class.join("/"), changes);
            self.edits.borrow_mut().push(edit);
        }
    }

    /// Puts an expression in the place of a node, in parentheses if it needs them there.
    pub fn replace(&self, class: &[&str], node: Node<'a>, text: &str) {
        let code = self.code;
        let (node, text) = folded(code, node, text).unwrap_or((node, text.to_owned()));
        let before = code.text.get(..node.start_byte());
        let before = before.filter(|_| !code.is_within(node, Statement));
        let after = code.text.get(node.end_byte()..).unwrap_or_default();
        let text = fitted(&text, before.unwrap_or_default(), after);
        // Nobody writes `x <= x` or `-0`.
        let is_pointless = match node.parent().and_then(|it| code.operands(it)) {
            Some([left, sign, right]) => {
                is_word_of(COMPARISONS, sign) && [left, right].contains(&&*text)
            }
            None => text == "0" && code.is_within(node, Unary),
        };
        if !is_pointless && !node.byte_range().is_empty() {
            self.add(class, [Splice::over(node, text)]);
        }
    }

    pub fn exchange(&self, class: &[&str], one: Node<'_>, other: Node<'_>) {
        let put = |at, from| Splice::over(at, self.text(from));
        self.add(class, [put(one, other), put(other, one)]);
    }

    pub fn text(&self, node: Node<'_>) -> &'a str {
        self.code.text_of(node)
    }

    pub fn variable(&self, name: Node<'_>) -> Option<&'a Variable<'a>> {
        self.variables.named_by(name)
    }

    /// Those that are named under a node, in the order of the text.
    pub fn variables_in(&self, node: Node<'a>) -> impl Iterator<Item = &'a Variable<'a>> {
        below(node).filter_map(|name| self.variable(name))
    }

    pub fn is_number(&self, node: Node<'_>) -> bool {
        self.variables.is_number(node)
    }

    /// The nodes around a place: those of its own line, and then outwards, earlier lines first.
    pub fn around(&self, node: Node<'_>) -> impl Iterator<Item = Node<'a>> + use<'_, 'a> {
        let line = self.code.line_at(node.start_byte());
        let others = (1..=REACH).flat_map(move |away| [line.saturating_sub(away), line + away]);
        let lines = [line].into_iter().chain(others);
        let nodes = lines.filter_map(|line| self.lines.get(&line));
        nodes.flatten().copied().take(4000)
    }

    pub fn is_in_scope(&self, variable: &Variable<'_>, at: Node<'_>) -> bool {
        let declares_it = variable.declared.parent().is_some_and(|own| holds(own, at));
        let is_too_early =
            declares_it && (variable.initial.is_some() || self.code.is(at, Declaration));
        !is_too_early && self.variables.is_visible(variable, at)
    }

    /// Some languages know a function of the program only from its first mention on.
    pub fn can_call(&self, name: &str, at: Node<'_>) -> bool {
        let is_later = self.first_mentions.get(name) > Some(&at.start_byte());
        self.code.dialect.sees_later_globals
            || !is_later
            || !self.variables.functions.contains(&name)
    }

    /// Whether it is declared never to change.
    pub fn is_read_only(&self, variable: &Variable<'_>) -> bool {
        let mut outer = ancestors(variable.declared).take(5);
        let declaration = outer.find(|&it| self.code.is(it, Declaration));
        let text = declaration.map_or("", |it| self.text(it));
        let mut words = text.split_whitespace().take(4);
        let is_immutable = text.starts_with("let ") && !text.contains("mut ");
        !self.words.is_duck_typed
            && (is_immutable || words.any(|word| is_word_of("const constexpr final", word)))
    }

    /// Whether the code under `node` would mean the same at another place.
    pub fn can_move(&self, node: Node<'a>, to: Node<'_>) -> bool {
        let code = self.code;
        let is_its_own = |name: Node<'a>| name != node && holds(node, name) && code.is_step(node);
        let is_there = |it: &Variable<'a>| self.is_in_scope(it, to) || is_its_own(it.declared);
        let uses_its_object = below(node).any(|it| it.kind() == "this");
        (!uses_its_object || code.function_of(node) == code.function_of(to))
            && self.variables_in(node).all(is_there)
            && below(node).all(|it| !code.is(it, Call) || self.can_call(code.callee(it), to))
    }

    /// Whether it can be worked out once more, to no effect.
    pub fn is_pure(&self, node: Node<'_>) -> bool {
        let is_harmless = |it| match self.code.role(it) {
            Call => is_word_of(PURE_CALLS, self.code.method(it)),
            role => !matches!(role, Assignment | Step | Function),
        };
        below(node).all(is_harmless) && !self.code.reads_input(node)
    }
}
