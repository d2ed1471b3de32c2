//! Edits that need nothing new: another token or name, a part for the whole, another order.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::edit::Splice;
use super::editor::{COMPARISONS, Editor, NEAR, Terms};
use super::precedence::fitted;
use crate::language::syntax::{NodeRole, below, is_word_of, parts};

/// Tokens that can stand for each other in every language that has them.
const FAMILIES: [&str; 12] = [
    COMPARISONS,
    "+ - * / %",
    "&& ||",
    "and or",
    "& | ^",
    "<< >>",
    "= += -= *= /= %= |= ^=",
    "++ --",
    "min max",
    "floor ceil round",
    "true false",
    "break continue",
];

pub fn tokens<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let (code, words) = (editor.code, &editor.code.dialect.words);
    let is_plain = matches!(
        code.role(node),
        NodeRole::Binary
            | NodeRole::Assignment
            | NodeRole::Step
            | NodeRole::Unary
            | NodeRole::Break
            | NodeRole::Continue
    ) && !editor.is_a_stream(node);
    let operators: Vec<_> = node
        .children(&mut node.walk())
        .filter(|it| !it.is_named() && (is_plain || node.kind() == "range_expression"))
        .collect();
    let is_a_word =
        node.named_child_count() == 0 && editor.variables.named_by(node).is_none() && !is_plain;
    let canonical = |token: &str| {
        token
            .replace(words.integer_division, "÷")
            .replace('/', "÷÷")
    };
    for token in operators.into_iter().chain(is_a_word.then_some(node)) {
        let own = code.text_of(token);
        let common = FAMILIES
            .iter()
            .map(|family| family.replace('/', words.integer_division));
        let families: Vec<String> = common
            .chain(words.families.iter().map(|it| (*it).to_owned()))
            .filter(|family| is_word_of(family, own))
            .collect();
        if code.role(node) == NodeRole::Unary && own.len() == 1 {
            continue;
        }
        // A counter that runs away from its bound is no fix, even where the loop ends otherwise.
        if code.role(node) == NodeRole::Step
            && node
                .parent()
                .is_some_and(|it| code.role(it) == NodeRole::Loop)
        {
            continue;
        }
        let is_tested = own == "=" && editor.is_test(node);
        for other in families
            .iter()
            .flat_map(|family| family.split(' '))
            .chain(is_tested.then_some("=="))
        {
            let kind = if own.starts_with(char::is_alphabetic) {
                "word"
            } else {
                "operator"
            };
            editor.add(
                &format!("token/{kind}/{}/{}", canonical(own), canonical(other)),
                vec![Splice::new(token.byte_range(), other)],
            );
        }
    }
}

pub fn names<'a>(editor: &mut Editor<'a>, terms: &Terms<'a>, node: Node<'a>) {
    let (code, variables, context) = (editor.code, editor.variables, editor.context(node));
    if let Some(own) = variables.named_by(node).filter(|it| {
        it.declared != node
            || !code.dialect.has_block_scope
                && code.role(node.parent().unwrap_or(node)) == NodeRole::Assignment
    }) {
        for (rank, other) in terms
            .variables
            .iter()
            .filter(|other| other.is_like(own))
            .enumerate()
        {
            let kind = if editor.is_target(node) {
                "target"
            } else if own.is_number() {
                "number"
            } else {
                "other"
            };
            editor.replace(
                &format!(
                    "name/{kind}/{}/{context}",
                    if rank < NEAR { "near" } else { "far" }
                ),
                node,
                other.name,
            );
        }
    } else if code.is_called(node)
        && variables
            .functions
            .iter()
            .any(|it| it.starts_with(code.text_of(node)))
    {
        variables
            .functions
            .iter()
            .take(4 * NEAR)
            .for_each(|other| editor.replace("name/function", node, other));
    } else if node
        .parent()
        .is_some_and(|it| is_a_field(editor, it) && parts(it).last() == Some(&node))
    {
        let members = editor.around(node).filter(|&it| is_a_field(editor, it));
        let members: BTreeSet<&str> = members
            .take(8 * NEAR)
            .map(|it| code.last_word(it))
            .collect();
        members
            .into_iter()
            .for_each(|other| editor.replace("name/member", node, other));
    }
}

/// Of one of the program's own variables, and not of a library's class.
fn is_a_field(editor: &Editor<'_>, node: Node<'_>) -> bool {
    let code = editor.code;
    code.role(node) == NodeRole::Member
        && !code.is_called(node)
        && below(node).any(|it| it.kind() == "this" || editor.variables.named_by(it).is_some())
}

/// One operand or argument for the whole, one argument or member less, or the opposite of a test.
pub fn parts_of<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let (code, role) = (editor.code, editor.code.role(node));
    let is_a_set = role == NodeRole::List && node.parent().is_some_and(|it| editor.is_test(it));
    if role == NodeRole::Arguments || is_a_set {
        for pair in parts(node).windows(2) {
            editor.add(
                if is_a_set {
                    "part/member"
                } else {
                    "part/argument"
                },
                vec![Splice::new(pair[0].end_byte()..pair[1].end_byte(), "")],
            );
        }
    } else if editor.is_value(node)
        && !matches!(role, NodeRole::List | NodeRole::Text | NodeRole::Member)
    {
        let inner = parts(node).into_iter().flat_map(|it| {
            if code.role(it) == NodeRole::Arguments
                || code.role(it) == NodeRole::Member && role == NodeRole::Call
                || it.kind().ends_with("_list")
            {
                parts(it)
            } else {
                vec![it]
            }
        });
        let is_of_its_kind = |it: &Node<'_>| {
            editor.is_value(*it)
                && (code.dialect.words.is_duck_typed
                    || role == NodeRole::Call
                        && editor.variables.is_number(*it) == editor.variables.is_number(node)
                        && !code.reads_input(node)
                    || role != NodeRole::Call
                        && editor.is_test(*it) == editor.is_test(node)
                        && (role != NodeRole::Index || editor.variables.is_number(*it))
                    || role == NodeRole::Unary)
        };
        let kind = if editor.is_test(node) {
            "test"
        } else {
            "value"
        };
        for part in inner.filter(is_of_its_kind).collect::<Vec<_>>() {
            editor.replace(&format!("part/{kind}/{role:?}"), node, code.text_of(part));
        }
    }
    if editor.is_value(node) && editor.is_test(node) {
        editor.replace("part/negated", node, &editor.negated(node));
    }
}

pub fn orders<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let (code, role, inner) = (editor.code, editor.code.role(node), parts(node));
    let index = |it: Node<'a>| {
        parts(it)
            .pop()
            .filter(|_| code.role(it) == NodeRole::Index)
            .map(|last| {
                if last.kind().ends_with("_list") {
                    parts(last).pop().unwrap_or(last)
                } else {
                    last
                }
            })
    };
    if let Some((outer, own)) = index(node).zip(inner.first().and_then(|&base| index(base))) {
        editor.exchange("order/indexes", own, outer);
    } else if let Some((left, operator, right)) =
        code.operation(node).filter(|_| !editor.is_a_stream(node))
    {
        let [one, other] = [left, right].map(|it| code.text_of(it));
        let can_be_assigned = matches!(
            code.role(right),
            NodeRole::Name | NodeRole::Index | NodeRole::Member
        );
        if !is_word_of("* == != && || and or", operator.text)
            && (role != NodeRole::Assignment || can_be_assigned)
        {
            editor.exchange(&format!("order/{role:?}"), left, right);
        }
        // Other parentheses, or another order of two operations.
        let join = |one: &str, by: &str, other: &str| {
            format!("{} {by} {}", fitted(one, "", by), fitted(other, by, ""))
        };
        let level = |operator| {
            (
                is_word_of("&& || and or", operator),
                is_word_of(COMPARISONS, operator),
            )
        };
        let bare = |it: Node<'a>| {
            code.operation(if code.role(it) == NodeRole::Parenthesized {
                *parts(it).first()?
            } else {
                it
            })
            .filter(|(_, by, _)| role == NodeRole::Binary && level(by.text) == level(operator.text))
        };
        if let Some((first, by, second)) = bare(left)
            .map(|(first, by, second)| (code.text_of(first), by.text, code.text_of(second)))
        {
            editor.replace(
                "order/grouping",
                node,
                &join(first, by, &join(second, operator.text, other)),
            );
            // Beside a string, `+` does not group either way.
            if by == "+" && first.contains('"') {
                editor.replace(
                    "order/grouping",
                    node,
                    &format!("{first} + ({second} {} {other})", operator.text),
                );
            }
            editor.replace(
                "order/operations",
                node,
                &join(&join(first, operator.text, other), by, second),
            );
        }
        if let Some((first, by, second)) = bare(right) {
            editor.replace(
                "order/grouping",
                node,
                &join(
                    &join(one, operator.text, code.text_of(first)),
                    by.text,
                    code.text_of(second),
                ),
            );
        }
    } else if matches!(role, NodeRole::Arguments | NodeRole::List) && inner.len() <= 16 {
        let is_text = |it: &Node<'_>| code.role(*it) == NodeRole::Text;
        let are_alike = |pair: &&[Node<'_>]| {
            code.dialect.words.is_duck_typed || is_text(&pair[0]) == is_text(&pair[1])
        };
        inner
            .windows(2)
            .filter(are_alike)
            .for_each(|pair| editor.exchange(&format!("order/{role:?}"), pair[0], pair[1]));
    }
}

/// Two like things trade places throughout a statement: names, or values of the same kind.
pub fn exchanges<'a>(editor: &mut Editor<'a>, step: Node<'a>) {
    let code = editor.code;
    let leaves = code.head(step).into_iter().flat_map(below).take(120);
    let leaves: Vec<_> = leaves
        .filter(|&it| {
            matches!(code.role(it), NodeRole::Text | NodeRole::Field)
                || it.kind() == "method_reference"
                || editor.variables.named_by(it).is_some()
        })
        .collect();
    let mut firsts = leaves.clone();
    firsts.retain(|it| {
        leaves
            .iter()
            .find(|other| code.text_of(**other) == code.text_of(*it))
            == Some(it)
    });
    for (place, &one) in firsts.iter().enumerate().take(8) {
        for &other in firsts[place + 1..]
            .iter()
            .take(8)
            .filter(|it| it.kind() == one.kind())
        {
            if editor
                .variables
                .named_by(one)
                .zip(editor.variables.named_by(other))
                .is_some_and(|(one, other)| !one.is_like(other))
            {
                continue;
            }
            let texts = [one, other].map(|it| code.text_of(it));
            let swapped = leaves.iter().filter_map(|it| {
                Some(Splice::new(
                    it.byte_range(),
                    texts[1 - texts.iter().position(|own| *own == code.text_of(*it))?],
                ))
            });
            editor.add(
                &format!("order/throughout/{:?}", code.role(one)),
                swapped.collect(),
            );
        }
    }
}
