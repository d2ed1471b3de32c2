//! Edits that need nothing new: another token or name, a part for the whole, another order.

use std::collections::{BTreeSet, HashSet};

use tree_sitter::Node;

use super::edit::Splice;
use super::editor::{Editor, NEAR};

use super::precedence::{COMPARISONS, LOGIC, joined};
use crate::language::syntax::{NodeRole::*, *};

/// Tokens that can stand for each other in every language that has them.
const FAMILIES: &str = "< <= > >= == !=, + - * / %, && ||, and or, & | ^, << >>, \
    = += -= *= /= %= |= ^=, ++ --, min max, floor ceil round, true false, break continue";

impl<'a> Editor<'a> {
    pub fn tokens(&self, node: Node<'a>) {
        let (code, division) = (self.code, self.words.integer_division);
        let has_signs = match code.role(node) {
            // A counter that runs away from its bound is no fix, even where the loop ends otherwise.
            Step => !code.is_within(node, Loop),
            Binary | Assignment | Unary | Break | Continue => !self.is_a_stream(node),
            _ => node.kind() == "range_expression",
        };
        let signs = tokens_of(node).filter(|it| has_signs && !it.is_named());
        let is_a_word =
            node.named_child_count() == 0 && self.variable(node).is_none() && !has_signs;
        let canonical = |token: &str| token.replace(division, "÷").replace('/', "÷÷");
        for token in signs.chain(is_a_word.then_some(node)) {
            let (own, common) = (self.text(token), FAMILIES.replace('/', division));
            let families = common
                .split(", ")
                .chain(self.words.families.iter().copied());
            let is_a_prefix = code.is(node, Unary) && own.len() == 1;
            let families = families.filter(|family| is_word_of(family, own) && !is_a_prefix);
            let compared = (own == "=" && self.is_test(node)).then_some("==");
            let is_named = own.starts_with(char::is_alphabetic);
            let kind = if is_named { "word" } else { "operator" };
            for other in families.flat_map(|it| it.split(' ')).chain(compared) {
                let class = ["token", kind, &canonical(own), &canonical(other)];
                self.add(&class, [Splice::over(token, other)]);
            }
        }
    }

    pub fn names(&self, node: Node<'a>) {
        let (code, functions) = (self.code, &self.variables.functions);
        let is_reused = !code.dialect.has_block_scope && code.is_within(node, Assignment);
        let ends_a_field = |it| self.is_a_field(it) && last_part(it) == Some(node);
        if let Some(own) = self
            .variable(node)
            .filter(|it| it.declared != node || is_reused)
        {
            let kind = match own.is_number() {
                _ if self.is_target(node) => "target",
                true => "number",
                false => "other",
            };
            let (alike, context) = (self.terms.variables.iter(), self.context(node));
            for (rank, other) in alike.filter(|it| it.is_like(own)).enumerate() {
                let distance = if rank < NEAR { "near" } else { "far" };
                self.replace(&["name", kind, distance, context], node, other.name);
            }
        } else if code.is_called(node) && functions.iter().any(|it| it.starts_with(self.text(node)))
        {
            let known = functions.iter().filter(|it| self.can_call(it, node));
            for other in known.take(4 * NEAR) {
                self.replace(&["name/function"], node, other);
            }
        } else if node.parent().is_some_and(ends_a_field) {
            let fields = self.around(node).filter(|&it| self.is_a_field(it));
            for other in BTreeSet::from_iter(fields.take(8 * NEAR).map(|it| code.last_word(it))) {
                self.replace(&["name/member"], node, other);
            }
        }
    }

    /// Of one of the program's own variables, and not of a library's class.
    fn is_a_field(&self, node: Node<'_>) -> bool {
        let is_own = |it: Node<'_>| it.kind() == "this" || self.variable(it).is_some();
        self.code.is(node, Member) && !self.code.is_called(node) && below(node).any(is_own)
    }

    /// One operand or argument for the whole, one argument or member less, or the opposite of a test.
    pub fn parts_of(&self, node: Node<'a>) {
        let (code, role) = (self.code, self.code.role(node));
        let is_tested = || node.parent().is_some_and(|it| self.is_test(it));
        let has_words = || parts(node).into_iter().all(|it| code.is(it, Text));
        let is_a_set = role == List && (is_tested() || has_words());
        let callee = node.parent().map_or("", |call| code.method(call));
        let is_fixed = !self.words.is_duck_typed && self.variables.functions.contains(&callee);
        if role == Arguments && !is_fixed || is_a_set {
            for pair in parts(node).windows(2) {
                let dropped = Splice::new(pair[0].end_byte()..pair[1].end_byte(), "");
                let kind = if is_a_set { "member" } else { "argument" };
                self.add(&["part", kind], [dropped]);
            }
        }
        if !self.is_value(node) {
            return;
        }
        let inner = parts(node).into_iter().flat_map(|it| match code.role(it) {
            Member if role == Call => parts(it),
            own if own == Arguments || it.kind().ends_with("_list") => parts(it),
            _ => vec![it],
        });
        let is_test = self.is_test(node);
        let is_of_its_kind = |it| match role {
            List | Text | Member => false,
            _ if self.words.is_duck_typed || role == Unary => true,
            Call => self.is_number(it) == self.is_number(node) && !code.reads_input(node),
            _ => self.is_test(it) == is_test && (role != Index || self.is_number(it)),
        };
        let (kind, role) = (if is_test { "test" } else { "value" }, format!("{role:?}"));
        for part in inner.filter(|&it| self.is_value(it) && is_of_its_kind(it)) {
            self.replace(&["part", kind, &role], node, self.text(code.bare(part)));
        }
        if is_test {
            self.replace(&["part/negated"], node, &self.negated(node));
        }
    }

    pub fn orders(&self, node: Node<'a>) {
        let (code, role, inner) = (self.code, self.code.role(node), parts(node));
        let class = ["order", &format!("{role:?}")];
        let index = |it: Node<'a>| match last_part(it).filter(|_| code.is(it, Index))? {
            list if list.kind().ends_with("_list") => last_part(list),
            only => Some(only),
        };
        if let Some((outer, own)) = index(node).zip(first_part(node).and_then(index)) {
            self.exchange(&["order/indexes"], own, outer);
        } else if let Some((left, sign, right)) = code.operation(node)
            && !self.is_a_stream(node)
        {
            let can_trade = role != Assignment || matches!(code.role(right), Name | Index | Member);
            if can_trade && !is_word_of("* == != && || and or", sign.text) {
                self.exchange(&class, left, right);
            }
            if role == Binary {
                self.regroup(node, left, sign.text, right);
            }
        } else if matches!(role, Arguments | List) && inner.len() <= 16 {
            for pair in inner.windows(2) {
                if self.words.is_duck_typed || code.is(pair[0], Text) == code.is(pair[1], Text) {
                    self.exchange(&class, pair[0], pair[1]);
                }
            }
        }
    }

    /// Other parentheses, or another order of two operations.
    fn regroup(&self, node: Node<'a>, left: Node<'a>, sign: &str, right: Node<'a>) {
        let (code, one, other) = (self.code, self.text(left), self.text(right));
        let level = |sign| (is_word_of(LOGIC, sign), is_word_of(COMPARISONS, sign));
        let alike = |it| {
            code.operands(code.bare(it))
                .filter(|[_, by, _]| level(by) == level(sign))
        };
        let offer = |how, text: String| self.replace(&["order", how], node, &text);
        if let Some([first, by, second]) = alike(left) {
            offer("grouping", joined(first, by, &joined(second, sign, other)));
            // Beside a string, `+` does not group either way.
            if by == "+" && first.contains('"') {
                offer("grouping", format!("{first} + ({second} {sign} {other})"));
            }
            offer(
                "operations",
                joined(&joined(first, sign, other), by, second),
            );
        }
        if let Some([first, by, second]) = alike(right) {
            offer("grouping", joined(&joined(one, sign, first), by, second));
        }
    }

    /// Two like things trade places throughout a statement: names, or values of the same kind.
    pub fn exchanges(&self, step: Node<'a>) {
        let (code, mut seen) = (self.code, HashSet::new());
        let is_a_head = code.is(step, Loop) && code.dialect.has_block_scope;
        let is_a_leaf = |&it: &Node<'_>| match code.role(it) {
            Text | Field => true,
            _ if it.kind() == "method_reference" => true,
            // The body of a loop would still use the old name of its counter.
            _ => self
                .variable(it)
                .is_some_and(|own| !(is_a_head && holds(step, own.declared))),
        };
        let nodes = code.head(step).into_iter().flat_map(below).take(120);
        let leaves = Vec::from_iter(nodes.filter(is_a_leaf));
        let firsts = Vec::from_iter(leaves.iter().filter(|&&it| seen.insert(self.text(it))));
        for (place, &&one) in firsts.iter().enumerate().take(8) {
            for &&other in firsts[place + 1..].iter().take(8) {
                let variables = self.variable(one).zip(self.variable(other));
                let texts = [one, other].map(|it| self.text(it));
                let traded = leaves.iter().filter_map(|&it| {
                    let own = texts.iter().position(|&own| own == self.text(it))?;
                    Some(Splice::over(it, texts[1 - own]))
                });
                if one.kind() == other.kind() && variables.is_none_or(|(it, to)| it.is_like(to)) {
                    let role = format!("{:?}", code.role(one));
                    self.add(&["order/throughout", &role], Vec::from_iter(traded));
                }
            }
        }
    }
}

/// The children that have none of their own.
pub fn tokens_of(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let children = Vec::from_iter(node.children(&mut node.walk()));
    children.into_iter().filter(|it| it.child_count() == 0)
}
