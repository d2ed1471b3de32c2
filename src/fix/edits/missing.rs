//! Statements that are missing where they are needed. Each is made from what the source has.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::edit::apply_within;
use super::gap::Gap;
use super::proposals::Proposals;
use super::resets;
use super::statements::{deletion, is_in_loop, is_jump};
use crate::language::syntax::{EditKind, NodeRole, Splice, ancestors, below, parts};

/// How far a statement is moved or copied, in statements.
const REACH: usize = 8;
/// The longest `if` that is moved or copied whole, in lines.
const MOST_LINES: usize = 4;

pub fn propose<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    commented_out(proposals, node);
    if code.role(node) == NodeRole::If && code.text_of(node).starts_with("if") {
        other_branch(proposals, node);
    }
    if !code.is_listed(node) {
        return;
    }
    sort_first(proposals, node);
    // Some grammars put an `if` or a loop inside an expression statement.
    let role = match (code.role(node), &parts(node)[..]) {
        (NodeRole::Statement, &[inner]) => code.role(inner),
        (role, _) => role,
    };
    if matches!(role, NodeRole::If | NodeRole::Loop) {
        nothing_found(proposals, node);
    }
    let is_plain = code.is_simple_statement(node) && !is_jump(code, node);
    if is_plain && !proposals.declares(node) {
        resets::after_a_branch(proposals, node);
        if !code.is_print(node) {
            mirrored(proposals, node);
        }
    }
    let is_short_if = role == NodeRole::If && code.text_of(node).lines().count() <= MOST_LINES;
    if is_plain || is_short_if {
        elsewhere(proposals, node);
    }
}

/// The statement belongs at another place, or at that one too.
fn elsewhere<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>) {
    let code = proposals.code;
    let function = ancestors(statement).find(|&outer| code.role(outer) == NodeRole::Function);
    let all = Gap::all_in(code, function.unwrap_or(code.root()));
    let before = all.partition_point(|place| place.offset() < statement.start_byte());
    let after = all.partition_point(|place| place.offset() < statement.end_byte());
    let in_loop = ancestors(statement).find(|&outer| code.role(outer) == NodeRole::Loop);
    let ends_its_loop = |place: &Gap<'_>| match *place {
        Gap::Before(next) => in_loop.is_some() && next.prev_named_sibling() == in_loop,
        Gap::After(last) => Some(last) == in_loop,
    };
    let passes_a_neighbour = |place: &Gap<'_>| match *place {
        Gap::Before(other) => {
            Some(other) == statement.prev_named_sibling()
                || other
                    .prev_named_sibling()
                    .is_some_and(|passed| Some(passed) == statement.next_named_sibling())
        }
        Gap::After(other) => Some(other) == statement.next_named_sibling(),
    };
    let is_its_own = |place: &Gap<'_>| {
        place.neighbour() == statement
            || matches!(*place, Gap::Before(next) if next.prev_named_sibling() == Some(statement))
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
            || code.dialect.has_block_scope && !proposals.is_in_scope(statement, neighbour)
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

/// The same for the other direction of an edge.
fn mirrored<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>) {
    for image in proposals.mirror_images(statement) {
        proposals.insert(EditKind::Reset, 0.05, Gap::After(statement), &image);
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
        .filter_map(proposals.idioms.sorting)
        .collect();
    lists.sort();
    lists.dedup();
    for sort in lists {
        proposals.insert(EditKind::Order, 0.06, Gap::Before(statement), &sort);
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
    bodies.extend((other_answers(proposals, node).into_iter()).map(|print| (print, 0.15)));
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

/// The answer for when a search that prints and stops has found nothing.
fn nothing_found<'a>(proposals: &mut Proposals<'a>, search: Node<'a>) {
    for print in other_answers(proposals, search) {
        proposals.insert(EditKind::Jump, 0.15, Gap::After(search), &print);
    }
}

/// The first print statement under `node`, with a word of the answer that a program could hold.
fn other_answers(proposals: &Proposals<'_>, node: Node<'_>) -> Vec<String> {
    let code = proposals.code;
    let Some(print) = below(node).find(|&inner| code.is_print(inner)) else {
        return Vec::new();
    };
    let is_shown =
        |&inner: &Node<'_>| code.role(inner) == NodeRole::Text || proposals.code.is_printed(inner);
    let Some(shown) = below(print).find(is_shown) else {
        return Vec::new();
    };
    let is_fixed = |word: &&String| match word.parse::<i64>() {
        Ok(number) => number.unsigned_abs() <= 1,
        Err(_) => word.chars().all(char::is_alphabetic),
    };
    let words: BTreeSet<_> = proposals.clues.answer.iter().filter(is_fixed).collect();
    let is_text = code.role(shown) == NodeRole::Text;
    // A format goes with its arguments, which may be out of scope where the new statement stands.
    let is_format = is_text && code.text_of(shown).contains(['%', '{']);
    let arguments = std::iter::successors(Some(shown), Node::next_named_sibling);
    let last = arguments.last().filter(|_| is_format).unwrap_or(shown);
    let ends_line = is_text && code.text_of(shown).ends_with("\\n\"");
    let end = if ends_line { "\\n" } else { "" };
    let with = |word: &String| {
        let is_quoted = is_text || word.parse::<i64>().is_err();
        let quote = if is_quoted { "\"" } else { "" };
        let range = shown.start_byte()..last.end_byte();
        let change = Splice::new(range, format!("{quote}{word}{end}{quote}"));
        apply_within(code.text, print.byte_range(), [&change])
    };
    // The ends of a masked node may fall inside a character.
    let is_sound = !code.text_of(shown).is_empty();
    words.into_iter().filter(|_| is_sound).map(with).collect()
}

/// A line of code that was turned into a comment, to try something out.
fn commented_out<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    let is_code = |line: &&str| {
        // Without semicolons, nearly any words could be a statement.
        let looks_like_it = if code.dialect.is_indented {
            line.contains(['=', '(', ':']) || ["break", "continue", "return"].contains(line)
        } else {
            line.ends_with([';', '}'])
        };
        // A print in a comment was only for debugging.
        looks_like_it && !(code.dialect.words.prints.iter()).any(|word| line.contains(word))
    };
    for comment in node.named_children(&mut node.walk()) {
        let text = code.text_of(comment);
        let line = (text.strip_prefix("//").or(text.strip_prefix('#'))).map(str::trim);
        if let Some(line) = line.filter(is_code)
            && comment.kind().ends_with("comment")
            && code.indent_at(comment.start_byte()).is_some()
        {
            let change = Splice::new(
                comment.start_byte()..comment.start_byte() + text.trim_end().len(),
                line,
            );
            proposals.add(EditKind::Reset, 0.3, vec![change]);
        }
    }
}
