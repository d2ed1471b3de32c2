//! What an author could have written at a place: the variables and expressions in use around it.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::edit::apply_within;
use super::proposals::Proposals;
use crate::language::syntax::{NodeRole, Splice, Variable, below};

/// How many names of one expression are considered.
const MOST_USES: usize = 16;
const MOST_TWINS: usize = 4;

impl<'a> Proposals<'a> {
    /// The variables of numbers with so many dimensions, the nearest first.
    pub fn nearest(&self, at: Node<'a>, dimensions: usize) -> Vec<&'a str> {
        let line = self.code.line_at(at.start_byte());
        let names: BTreeSet<&str> = (self.variables.visible_at(at))
            .filter(|variable| variable.holds_numbers && variable.dimensions == dimensions)
            .map(|variable| variable.name)
            .collect();
        let mut ranked: Vec<_> = (names.into_iter())
            .map(|name| (name, self.mentions.nearness(name, line)))
            .collect();
        ranked.sort_by(|left, right| right.1.total_cmp(&left.1));
        ranked.into_iter().map(|(name, _)| name).collect()
    }

    /// Whether the variables of `piece` are there at another place, too.
    pub fn is_in_scope(&self, piece: Node<'_>, at: Node<'_>) -> bool {
        let variables = self.variables;
        below(piece)
            .filter_map(|name| variables.named_by(name))
            .all(|used| variables.is_visible(used, at))
    }

    pub fn is_length(&self, node: Node<'_>) -> bool {
        let text = self.code.text_of(node);
        matches!(self.code.role(node), NodeRole::Call | NodeRole::Member)
            && (text.starts_with("len(")
                || [".size()", ".length", ".length()", ".len()"]
                    .iter()
                    .any(|end| text.ends_with(end)))
    }

    /// Whether two variables are declared together, as `h` and `w` are.
    pub fn are_twins(&self, one: &Variable<'_>, other: &Variable<'_>) -> bool {
        let line_of = |variable: &Variable<'_>| self.code.line_at(variable.declared.start_byte());
        line_of(one).abs_diff(line_of(other)) <= 1
    }

    /// For each variable under `node` and each of its twins: the changes that exchange the two.
    pub fn mirrorings(&self, node: Node<'a>) -> Vec<Vec<Splice>> {
        let variables = self.variables;
        let uses: Vec<_> = below(node)
            .filter_map(|name| Some((name, variables.named_by(name)?)))
            .filter(|(name, variable)| variable.declared != *name)
            .take(MOST_USES)
            .collect();
        let mut pairs = BTreeSet::new();
        for (_, one) in &uses {
            let twins = variables.visible_at(node).filter(|other| {
                other.name != one.name && other.is_like(one) && self.are_twins(one, other)
            });
            for other in twins.take(MOST_TWINS) {
                pairs.insert((one.name.min(other.name), one.name.max(other.name)));
            }
        }
        let exchange = |(one, other): (&str, &str)| {
            let changes = uses.iter().filter_map(|(name, variable)| {
                let (_, twin) = [(one, other), (other, one)]
                    .into_iter()
                    .find(|(own, _)| *own == variable.name)?;
                Some(Splice::new(name.byte_range(), twin))
            });
            changes.collect()
        };
        pairs.into_iter().map(exchange).collect()
    }

    /// The text of `node` under each of its [`Self::mirrorings`].
    pub fn mirror_images(&self, node: Node<'a>) -> Vec<String> {
        if self.code.text_of(node).is_empty() {
            return Vec::new();
        }
        (self.mirrorings(node).iter())
            .map(|changes| apply_within(self.code.text, node.byte_range(), changes))
            .collect()
    }
}
