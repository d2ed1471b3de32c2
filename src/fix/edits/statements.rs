//! Edits of whole statements: deletions, jumps, and their order.

use tree_sitter::Node;

use super::proposals::Proposals;
use crate::language::syntax::{Code, EditKind, NodeRole, Splice, ancestors, below, parts};

/// Leaves the lines where they were, and an empty statement where one is needed.
pub fn deletion(code: &Code<'_>, statement: Node<'_>) -> Splice {
    let parent = statement.parent().unwrap_or(statement);
    let is_print_like =
        |other: &Node<'_>| *other == statement || code.is_print(statement) && code.is_print(*other);
    let rest = match code.role(parent) {
        // Its neighbours may be dropped with it.
        NodeRole::Block if code.dialect.is_indented && parts(parent).iter().all(is_print_like) => {
            code.dialect.words.empty_statement
        }
        _ if code.dialect.is_indented
            && (code.indent_at(statement.start_byte()).is_none()
                || code.text[statement.end_byte()..]
                    .trim_start_matches(' ')
                    .starts_with(';')) =>
        {
            code.dialect.words.empty_statement
        }
        NodeRole::If | NodeRole::Else | NodeRole::Loop => "{}",
        _ => "",
    };
    let line_ends = "\n".repeat(code.text_of(statement).matches('\n').count());
    Splice::new(statement.byte_range(), format!("{rest}{line_ends}"))
}

pub fn propose<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    if code.is_simple_statement(node) {
        simple(proposals, node);
    }
    let keyword = |word: &str| node.start_byte()..node.start_byte() + word.len();
    match code.role(node) {
        NodeRole::Break if is_in_loop(code, node) => proposals.add(
            EditKind::Jump,
            0.7,
            vec![Splice::new(keyword("break"), "continue")],
        ),
        NodeRole::Continue => proposals.add(
            EditKind::Jump,
            0.7,
            vec![Splice::new(keyword("continue"), "break")],
        ),
        NodeRole::Return if is_in_loop(code, node) && parts(node).is_empty() => {
            for jump in ["continue", "break"] {
                proposals.add(
                    EditKind::Jump,
                    0.3,
                    vec![Splice::new(keyword("return"), jump)],
                );
            }
        }
        NodeRole::Loop
            if !node.kind().ends_with("expression")
                && !below(node).any(|inner| code.role(inner) == NodeRole::Return) =>
        {
            proposals.add(EditKind::Deletion, 0.12, vec![deletion(code, node)]);
        }
        NodeRole::If if !code.is_macro_loop(node) => conditional(proposals, node),
        _ => {}
    }
}

pub fn is_jump(code: &Code<'_>, statement: Node<'_>) -> bool {
    // Some grammars put a jump inside an expression statement.
    let inner = statement
        .named_child(0)
        .filter(|_| code.role(statement) == NodeRole::Statement);
    matches!(
        code.role(inner.unwrap_or(statement)),
        NodeRole::Return | NodeRole::Break | NodeRole::Continue
    )
}

pub fn is_in_loop(code: &Code<'_>, node: Node<'_>) -> bool {
    let mut outer = ancestors(node)
        .map(|outer| code.role(outer))
        .take_while(|&role| role != NodeRole::Function);
    outer.any(|role| role == NodeRole::Loop)
}

fn returns_nothing(code: &Code<'_>, node: Node<'_>) -> bool {
    let returned = node
        .child_by_field_name("type")
        .or(node.child_by_field_name("return_type"));
    code.role(node) == NodeRole::Function
        && (returned.is_none_or(|returned| code.text_of(returned) == "void")
            || code.text_of(node).contains(" main("))
}

fn simple<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>) {
    let code = proposals.code;
    let (text, words) = (code.text_of(statement), &code.dialect.words);
    let parent = statement.parent().unwrap_or(statement);
    let owner = if code.role(parent) == NodeRole::Block {
        parent.parent().unwrap_or(parent)
    } else {
        parent
    };
    let is_needed = owner.kind() == "let_declaration"
        || text.starts_with("return")
            && (code.role(owner) != NodeRole::If
                || owner.child_by_field_name("alternative").is_some());
    if !is_needed || code.dialect.words.is_duck_typed {
        proposals.add(
            EditKind::Deletion,
            if code.is_print(statement) { 0.5 } else { 0.3 },
            vec![deletion(code, statement)],
        );
    }
    if is_jump(code, statement) {
        if text.starts_with("break")
            && is_in_loop(code, statement)
            && ancestors(statement)
                .any(|outer| code.role(outer) == NodeRole::Script || returns_nothing(code, outer))
        {
            for &stop in words.stops {
                proposals.replace(EditKind::Jump, 0.25, statement, stop);
            }
        }
        return;
    }
    let needs_no_braces = matches!(
        code.role(parent),
        NodeRole::Block | NodeRole::Script | NodeRole::Case
    );
    let next = parts(parent)
        .into_iter()
        .find(|next| needs_no_braces && next.start_byte() >= statement.end_byte());
    if let Some(next) = next
        .filter(|&next| code.role(next) == NodeRole::Statement && code.is_simple_statement(next))
    {
        proposals.exchange(0.15, statement, next);
    }
    if next.is_none()
        && matches!(
            code.role(owner),
            NodeRole::If | NodeRole::Else | NodeRole::Case
        )
    {
        let mut jumps: Vec<(String, f64)> = Vec::new();
        if is_in_loop(code, statement) || code.role(owner) == NodeRole::Case {
            jumps.extend(
                [("break", 0.3), ("continue", 0.2)].map(|(jump, plausibility)| {
                    (format!("{jump}{}", words.semicolon), plausibility)
                }),
            );
        }
        if code.is_print(statement) {
            jumps.extend(words.stops.iter().map(|&stop| (stop.to_owned(), 0.5)));
        }
        for (jump, plausibility) in jumps {
            let longer = if needs_no_braces {
                format!("{text}{}{jump}", code.gap_at(statement))
            } else {
                format!("{{ {text} {jump} }}")
            };
            proposals.replace(EditKind::Jump, plausibility, statement, longer);
        }
    }
}

fn conditional<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    if !code.text_of(node).starts_with("if") {
        return;
    }
    let start = node.start_byte();
    let before = code.text[..start].trim_end();
    if let Some(rest) = before
        .strip_suffix("else")
        .filter(|_| code.dialect.words.else_if.starts_with("else"))
    {
        return proposals.add(
            EditKind::Jump,
            0.3,
            vec![Splice::new(rest.len()..start + 2, "if")],
        );
    }
    if node.child_by_field_name("alternative").is_none() {
        proposals.add(EditKind::Deletion, 0.25, vec![deletion(code, node)]);
        if !below(node).any(|inner| is_jump(code, inner)) {
            proposals.add(
                EditKind::Jump,
                0.25,
                vec![Splice::new(start..start + 2, "while")],
            );
        }
    }
    if node
        .prev_named_sibling()
        .is_some_and(|earlier| code.role(earlier) == NodeRole::If)
    {
        let chained = code.dialect.words.else_if;
        proposals.add(
            EditKind::Jump,
            0.35,
            vec![Splice::new(start..start + 2, chained)],
        );
    }
}
