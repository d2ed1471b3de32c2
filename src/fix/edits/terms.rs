//! The names and expressions at hand, from which new code is built.

use std::collections::HashSet;

use tree_sitter::Node;

use super::editor::{Editor, NEAR, Terms};
use super::precedence::{fitted, joined, partner};
use crate::language::syntax::{NodeRole::*, *};

const MOST_TERMS: usize = 18;
const LONGEST_TERM: usize = 40;

impl<'a> Editor<'a> {
    pub fn terms_at(&self, at: Node<'a>) -> Terms<'a> {
        let (code, mut terms, mut seen) = (self.code, Terms::default(), HashSet::new());
        for node in self.around(at) {
            let (role, text) = (code.role(node), self.text(node));
            let is_a_place = matches!(role, Index | Member) || self.variable(node).is_some();
            let is_a_term =
                (is_a_place || matches!(role, Call | Binary)) && text.len() <= LONGEST_TERM;
            let is_usable =
                || !code.is_called(node) && self.can_move(node, at) && self.is_pure(node);
            if !is_a_term || seen.contains(text) || !is_usable() {
                continue;
            }
            seen.insert(text);
            terms.variables.extend(self.variable(node));
            if self.is_test(node) && terms.tests.len() < 4 * NEAR {
                terms.tests.push((text.to_owned(), "copied"));
                terms.tests.push((self.negated(node), "negated"));
            } else if self.is_number(node) && (role != Binary || below(node).count() <= 3) {
                terms.numbers.push(text.to_owned());
                let owner = self.variables_in(node).next();
                let is_fixed =
                    text.ends_with(".length") || owner.is_some_and(|it| self.is_read_only(it));
                terms
                    .targets
                    .extend((is_a_place && !is_fixed).then_some(text));
            } else if is_a_place && matches!(self.records_in(node), Some((_, 0))) {
                terms.records.push(node);
            }
        }
        // The counter of a loop that a macro writes has no name in the tree.
        for outer in ancestors(at).filter(|&it| !code.is(it, Name)) {
            let counter = self.variables.all.iter().find(|it| it.declared == outer);
            if let Some(counter) = counter.filter(|it| seen.insert(it.name)) {
                terms.variables.insert(0, counter);
                terms.numbers.insert(0, counter.name.to_owned());
            }
        }
        terms.numbers.truncate(MOST_TERMS);
        let length = |it: &&Variable<'_>| Some(self.for_variable("length:", it).pop()?.1);
        let lengths = terms.variables.iter().filter_map(length);
        let lengths = lengths.filter(|it| !seen.contains(&**it)).take(3);
        terms.numbers.extend(lengths);
        terms.targets.truncate(NEAR);
        terms.variables.truncate(MOST_TERMS);
        terms.records.truncate(NEAR);
        terms.tests.extend(self.null_tests(at));
        terms.tests.extend(self.new_tests(&terms));
        terms
            .tests
            .extend(self.improvements(at).into_iter().flatten());
        terms
    }

    fn null_tests(&self, at: Node<'a>) -> impl Iterator<Item = (String, &'static str)> {
        let is_due = self.clues.crashed && self.code.text.contains("null");
        let head = if is_due { self.code.head(at) } else { vec![] };
        let is_a_use =
            |it: &Node<'_>| self.code.is(*it, Member) || it.kind() == "method_invocation";
        let uses = head.into_iter().flat_map(below).filter(is_a_use);
        let objects = uses.filter_map(first_part);
        let objects = objects.filter(|&it| self.is_value(it) && self.is_pure(it));
        objects
            .take(NEAR)
            .map(|it| (format!("{} != null", self.text(it)), "null"))
    }

    /// Whether the nearest assignment would raise or lower its target, as where an edge is relaxed.
    fn improvements(&self, at: Node<'a>) -> Option<[(String, &'static str); 4]> {
        let (target, sign, value) = self.around(at).find_map(|it| {
            let operation = self.code.operation(it);
            operation.filter(|_| self.code.is(it, Assignment))
        })?;
        let is_usable = |it| self.is_number(it) && self.is_pure(it) && self.can_move(it, at);
        let compared = |is| (joined(self.text(target), is, self.text(value)), "update");
        (sign.text == "=" && is_usable(target) && is_usable(value) && !self.code.is(value, Number))
            .then(|| ["<", "<=", ">", ">="].map(compared))
    }

    /// Comparisons of the nearest numbers, with small constants and with each other.
    fn new_tests(
        &self,
        Terms {
            numbers,
            targets,
            variables,
            ..
        }: &Terms<'_>,
    ) -> Vec<(String, &'static str)> {
        let is_local = |name: &str| {
            variables
                .iter()
                .any(|it| it.name == name && !it.is_outermost)
        };
        let near = numbers
            .iter()
            .filter(|it| targets.contains(&it.as_str()) || is_local(it));
        let (near, mut tests) = (Vec::from_iter(near.take(NEAR - 1)), Vec::new());
        for (place, one) in near.iter().enumerate() {
            let rests = ["== 0", "!= 0", "> 0", "< 0", ">= 0", "== 1", "> 1"];
            tests.extend(rests.map(|rest| (format!("{one} {rest}"), "constant")));
            for factor in &self.clues.factors {
                tests.extend(["==", "!="].map(|is| (format!("{one} % {factor} {is} 0"), "factor")));
            }
            for other in &near[place + 1..] {
                let relations = ["==", "!=", "<", ">"];
                tests.extend(relations.map(|is| (format!("{one} {is} {other}"), "pair")));
            }
        }
        tests
    }

    pub fn negated(&self, test: Node<'_>) -> String {
        let (code, not, bare) = (self.code, self.words.not, self.code.bare(test));
        let is_denial = code.is(bare, Unary) && self.text(bare).starts_with(not.trim());
        let opposite = partner("== != < >= > <=", code.sign(test));
        match (last_part(bare), code.operands(test).zip(opposite)) {
            (Some(denied), _) if is_denial => self.text(denied).to_owned(),
            (_, Some(([left, _, right], opposite))) => format!("{left} {opposite} {right}"),
            _ => format!("{not}{}", fitted(self.text(test), not, "")),
        }
    }
}
