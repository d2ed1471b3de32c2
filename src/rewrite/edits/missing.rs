//! Statements that are missing where they are needed. Each is made from what the source has.

use tree_sitter::Node;

use super::Proposals;
use super::statements::{deletion, is_in_loop, is_jump};
use crate::rewrite::code::{Code, ancestors, below, parts};
use crate::rewrite::dialect::NodeRole;
use crate::rewrite::edit::{Change, EditKind};
use crate::rewrite::output::is_print;

/// How far a statement is moved or copied, in statements.
const REACH: usize = 8;
/// Of an `if` that is moved or copied whole.
const MOST_LINES: usize = 4;

pub fn propose<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    if code.role(node) == NodeRole::If && code.text_of(node).starts_with("if") {
        other_branch(proposals, node);
    }
    if !code.is_listed(node) {
        return;
    }
    sort_first(proposals, node);
    let is_plain = code.is_simple_statement(node) && !is_jump(code, node);
    if is_plain && !proposals.declares(node) {
        follow_up(proposals, node);
    }
    let is_short_if =
        code.role(node) == NodeRole::If && code.text_of(node).lines().count() <= MOST_LINES;
    if is_plain || is_short_if {
        elsewhere(proposals, node);
    }
}

/// A gap between statements.
#[derive(Clone, Copy)]
enum Place<'a> {
    Before(Node<'a>),
    After(Node<'a>),
}

impl<'a> Place<'a> {
    fn neighbour(self) -> Node<'a> {
        let (Self::Before(node) | Self::After(node)) = self;
        node
    }

    fn offset(self) -> usize {
        match self {
            Self::Before(node) => node.start_byte(),
            Self::After(node) => node.end_byte(),
        }
    }

    fn insertion(self, code: &Code<'_>, text: &str) -> Change {
        let (gap, at) = (code.gap_at(self.neighbour()), self.offset());
        match self {
            Self::Before(_) => Change::new(at..at, format!("{text}{gap}")),
            Self::After(_) => Change::new(at..at, format!("{gap}{text}")),
        }
    }
}

/// In the order of the text.
fn places<'a>(code: &Code<'_>, body: Node<'a>) -> Vec<Place<'a>> {
    let mut places = Vec::new();
    let mut pending = vec![body];
    while let Some(node) = pending.pop() {
        let inner = parts(node);
        if inner.first().is_some_and(|&first| code.is_listed(first)) {
            places.extend(inner.iter().copied().map(Place::Before));
            let last = inner.last().filter(|&&last| !is_jump(code, last));
            places.extend(last.copied().map(Place::After));
        }
        let may_hold_more = |&part: &Node<'_>| {
            code.role(part) != NodeRole::Function && !code.is_simple_statement(part)
        };
        pending.extend(inner.into_iter().filter(may_hold_more));
    }
    places.sort_by_key(|place| place.offset());
    places
}

/// The statement belongs at another place, or at that one too.
fn elsewhere<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>) {
    let code = proposals.code;
    let function = ancestors(statement).find(|&outer| code.role(outer) == NodeRole::Function);
    let all = places(code, function.unwrap_or(code.root()));
    let before = all.partition_point(|place| place.offset() < statement.start_byte());
    let after = all.partition_point(|place| place.offset() < statement.end_byte());
    let in_loop = ancestors(statement).find(|&outer| code.role(outer) == NodeRole::Loop);
    let ends_its_loop = |place: &Place<'_>| match *place {
        Place::Before(next) => in_loop.is_some() && next.prev_named_sibling() == in_loop,
        Place::After(last) => Some(last) == in_loop,
    };
    let passes_a_neighbour = |place: &Place<'_>| match *place {
        Place::Before(other) => {
            Some(other) == statement.prev_named_sibling()
                || other
                    .prev_named_sibling()
                    .is_some_and(|passed| Some(passed) == statement.next_named_sibling())
        }
        Place::After(other) => Some(other) == statement.next_named_sibling(),
    };
    let is_its_own = |place: &Place<'_>| {
        place.neighbour() == statement
            || matches!(*place, Place::Before(next) if next.prev_named_sibling() == Some(statement))
    };
    let is_near = |index: usize| {
        (before.saturating_sub(REACH)..before).contains(&index)
            || (after..after + REACH).contains(&index)
    };
    let has_jump = below(statement).any(|inner| is_jump(code, inner));
    let indent = |node: Node<'_>| format!("\n{}", code.indent_at(node.start_byte()).unwrap_or(""));
    for (index, place) in all.iter().enumerate() {
        let is_wanted = is_near(index) || ends_its_loop(place) || passes_a_neighbour(place);
        let neighbour = place.neighbour();
        if !is_wanted
            || is_its_own(place)
            || has_jump && neighbour.parent() != statement.parent()
            || !code.dialect.is_indented && !proposals.is_in_scope(statement, neighbour)
        {
            continue;
        }
        let text = (code.text_of(statement)).replace(&indent(statement), &indent(neighbour));
        let insertion = place.insertion(code, &text);
        // The last round of a loop often needs what the others got from the next.
        let copied = if ends_its_loop(place) { 0.1 } else { 0.02 };
        let moved = if passes_a_neighbour(place) { 0.2 } else { 0.03 };
        proposals.add(EditKind::Order, copied, vec![insertion.clone()]);
        proposals.add(
            EditKind::Jump,
            moved,
            vec![deletion(code, statement), insertion],
        );
    }
}

/// The same for the other direction of an edge, and a counter that starts again after a branch.
fn follow_up<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>) {
    let code = proposals.code;
    let mut add = Vec::new();
    if !is_print(code, statement) {
        let images = proposals.mirror_images(statement).into_iter();
        add.extend(images.map(|image| (image, 0.05)));
    }
    let owner = ancestors(statement).nth(2).map(|owner| code.role(owner));
    let ends_a_branch = matches!(owner, Some(NodeRole::If | NodeRole::Else))
        && statement.next_named_sibling().is_none();
    let round = ancestors(statement).find(|&outer| code.role(outer) == NodeRole::Loop);
    if let Some(round) = round.filter(|_| ends_a_branch) {
        let changed: Vec<&str> = below(round)
            .filter(|&name| code.role(name) == NodeRole::Name && proposals.is_target(name))
            .map(|name| code.text_of(name))
            .collect();
        let declared = (proposals.variables.visible_at(statement))
            .filter_map(|variable| Some((variable.declared, variable.initial?)));
        let assigned = std::iter::successors(round.prev_named_sibling(), Node::prev_named_sibling)
            .take(REACH)
            .filter_map(|earlier| code.operation(earlier.named_child(0)?))
            .filter_map(|(name, operator, value)| (operator.text == "=").then_some((name, value)));
        for (name, start) in declared.chain(assigned) {
            let name = code.text_of(name);
            if changed.contains(&name) && below(start).all(|part| code.role(part) != NodeRole::Call)
            {
                let (start, end) = (code.text_of(start), code.dialect.words.semicolon);
                add.push((format!("{name} = {start}{end}"), 0.08));
            }
        }
    }
    for (text, plausibility) in add {
        let insertion = Place::After(statement).insertion(code, &text);
        proposals.add(EditKind::Reset, plausibility, vec![insertion]);
    }
}

/// A list that this statement takes to be sorted.
fn sort_first<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>) {
    let (code, variables) = (proposals.code, proposals.variables);
    let Some(block) = statement.parent() else {
        return;
    };
    let mut lists: Vec<_> = below(statement)
        .filter_map(|name| variables.named_by(name))
        .filter(|list| {
            list.dimensions > 0
                && list.declared.end_byte() < statement.start_byte()
                && (block.start_byte() <= list.declared.start_byte()
                    || !is_in_loop(code, statement))
        })
        .filter_map(code.dialect.words.sorting)
        .collect();
    lists.sort();
    lists.dedup();
    for sort in lists {
        let insertion = Place::Before(statement).insertion(code, &sort);
        proposals.add(EditKind::Order, 0.06, vec![insertion]);
    }
}

/// An `else` that leaves the loop, or prints another answer than its `if`.
fn other_branch<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    let words = &code.dialect.words;
    let is_open = |last: &Node<'_>| {
        last.kind() == "elif_clause" || node.child_by_field_name("alternative").is_none()
    };
    if !parts(node).last().is_some_and(is_open) {
        return;
    }
    let mut bodies = Vec::new();
    if is_in_loop(code, node) {
        bodies.push((format!("break{}", words.semicolon), 0.1));
    }
    if let Some(print) = below(node).find(|&inner| is_print(code, inner))
        && let Some(shown) = below(print)
            .find(|&inner| code.role(inner) == NodeRole::Text || proposals.is_printed(inner))
        && let [word] = &proposals.clues.answer[..]
        && word
            .chars()
            .all(|letter| letter.is_alphanumeric() || letter == '-')
    {
        let range = print.start_byte()..shown.start_byte();
        let opening = code.text.get(range).unwrap_or_default();
        let closing = (code.text.get(shown.end_byte()..print.end_byte())).unwrap_or_default();
        bodies.push((format!("{opening}\"{word}\"{closing}"), 0.15));
    }
    for (body, plausibility) in bodies {
        let text = code.text_of(node);
        let longer = if code.dialect.is_indented {
            format!("{text}{}else: {body}", code.gap_at(node))
        } else {
            format!("{text} else {{ {body} }}")
        };
        proposals.replace(EditKind::Jump, plausibility, node, longer);
    }
}
