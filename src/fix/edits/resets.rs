//! Variables that keep from one round of a loop what the next may not want.

use tree_sitter::Node;

use super::gap::Gap;
use super::proposals::Proposals;
use super::statements::is_in_loop;
use crate::language::syntax::{EditKind, NodeRole, Variable, ancestors, below};

const MOST_VARIABLES: usize = 12;
/// Of the statements before a loop, those that may set what it starts from.
const MOST_PREPARATIONS: usize = 8;

pub fn propose<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    proposals.reset_at_the_start(node, |variable| {
        let initial = variable.initial.filter(|&initial| {
            code.role(initial) != NodeRole::Arguments && !initial.kind().contains("initializer")
        });
        Some(code.assignment(variable.name, initial?))
    });
}

/// A counter that starts again once a branch has used it.
pub fn after_a_branch<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>) {
    let code = proposals.code;
    let owner = ancestors(statement).nth(2).map(|owner| code.role(owner));
    let ends_a_branch = matches!(owner, Some(NodeRole::If | NodeRole::Else))
        && statement.next_named_sibling().is_none();
    let round = ancestors(statement).find(|&outer| code.role(outer) == NodeRole::Loop);
    let Some(round) = round.filter(|_| ends_a_branch) else {
        return;
    };
    let declared = (proposals.variables.visible_at(statement))
        .filter_map(|variable| Some((variable.declared, variable.initial?)));
    let assigned = std::iter::successors(round.prev_named_sibling(), Node::prev_named_sibling)
        .take(MOST_PREPARATIONS)
        .filter_map(|earlier| code.operation(earlier.named_child(0)?))
        .filter_map(|(name, operator, value)| (operator.text == "=").then_some((name, value)));
    let resets: Vec<String> = (declared.chain(assigned))
        .filter(|&(_, start)| below(start).all(|part| code.role(part) != NodeRole::Call))
        .filter(|&(name, _)| proposals.is_changed_in(round, code.text_of(name)))
        .map(|(name, start)| code.assignment(code.text_of(name), start))
        .collect();
    for reset in resets {
        proposals.insert(EditKind::Reset, 0.08, Gap::After(statement), &reset);
    }
}

impl<'a> Proposals<'a> {
    /// For a loop, or the function that solves one test case. `reset` writes the statement.
    pub fn reset_at_the_start(
        &mut self,
        node: Node<'a>,
        reset: impl Fn(&Variable<'a>) -> Option<String>,
    ) {
        let (code, variables) = (self.code, self.variables);
        let solves = code.role(node) == NodeRole::Function
            && (code.text_of(node).split('(').next())
                .is_some_and(|head| head.to_lowercase().contains("solve"));
        let is_repeated = solves || code.role(node) == NodeRole::Loop;
        let Some(start) = is_repeated.then(|| Gap::at_the_start(code, node)).flatten() else {
            return;
        };
        let is_outermost = !node.parent().is_some_and(|parent| is_in_loop(code, parent));
        let has_work = below(node).any(|inner| {
            inner != node && (code.role(inner) == NodeRole::Loop || code.is_print(inner))
        });
        let function = ancestors(node).find(|&outer| code.role(outer) == NodeRole::Function);
        let lasts = |variable: &&Variable<'_>| {
            let is_global = variable.scope.len() > function.map_or(0, |it| it.byte_range().len());
            let searched = if is_global && is_outermost && has_work || solves {
                code.root()
            } else {
                node
            };
            !node.byte_range().contains(&variable.declared.start_byte())
                && self.is_changed_in(searched, variable.name)
        };
        let kept = variables.visible_at(start.neighbour()).filter(lasts);
        let resets: Vec<String> = kept.take(MOST_VARIABLES).filter_map(reset).collect();
        let plausibility = if has_work { 0.4 } else { 0.1 };
        for reset in resets {
            self.insert(EditKind::Reset, plausibility, start, &reset);
        }
    }

    /// Whether it or an element is written to, or it has a method called.
    fn is_changed_in(&self, scope: Node<'_>, name: &str) -> bool {
        let code = self.code;
        below(scope)
            .filter(|&used| code.role(used) == NodeRole::Name && code.text_of(used) == name)
            .any(|used| {
                let is_element = |outer: &Node<'_>| {
                    code.role(*outer) == NodeRole::Index && outer.start_byte() == used.start_byte()
                };
                let whole = ancestors(used).skip(1).take_while(is_element).last();
                let whole = whole.unwrap_or(used);
                self.is_target(whole)
                    || whole.parent().is_some_and(|parent| {
                        matches!(code.role(parent), NodeRole::Member | NodeRole::Call)
                    })
            })
    }
}
