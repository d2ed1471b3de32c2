//! Edits of whole statements: delete, guard or move one.

use tree_sitter::Node;

use super::edit::Splice;
use super::editor::{Editor, Terms};
use crate::language::syntax::{Code, NodeRole, ancestors, below, parts};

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

pub(super) fn is_jump(code: &Code<'_>, statement: Node<'_>) -> bool {
    // Some grammars put a jump inside an expression statement.
    let inner = statement
        .named_child(0)
        .filter(|_| code.role(statement) == NodeRole::Statement);
    matches!(
        code.role(inner.unwrap_or(statement)),
        NodeRole::Return | NodeRole::Break | NodeRole::Continue
    )
}

pub(super) fn kind(code: &Code<'_>, statement: Node<'_>) -> &'static str {
    match code.role(statement) {
        NodeRole::If => "if",
        NodeRole::Loop => "loop",
        NodeRole::Declaration => "declaration",
        _ if is_jump(code, statement) => "jump",
        _ if code.is_print(statement) => "print",
        _ => "simple",
    }
}

/// The statement whose body holds this one.
pub(super) fn owner<'t>(code: &Code<'_>, statement: Node<'t>) -> Option<Node<'t>> {
    ancestors(statement).skip(1).find(|&it| {
        matches!(
            code.role(it),
            NodeRole::If | NodeRole::Loop | NodeRole::Function
        )
    })
}

/// The statements that leave the loop, the round, or the function.
pub(super) fn jumps(code: &Code<'_>, at: Node<'_>) -> Vec<(String, &'static str)> {
    let words = &code.dialect.words;
    let is_in_loop = ancestors(at)
        .skip(1)
        .map(|it| code.role(it))
        .take_while(|&it| it != NodeRole::Function)
        .any(|it| it == NodeRole::Loop);
    let of_loops = ["break", "continue"]
        .into_iter()
        .filter(|_| is_in_loop)
        .map(|jump| (format!("{jump}{}", words.semicolon), jump));
    of_loops
        .chain(words.stops.iter().map(|&stop| (stop.to_owned(), "stop")))
        .collect()
}

/// Puts `text` before a statement or after it, in braces with it where it is a body by itself.
pub(super) fn beside(code: &Code<'_>, statement: Node<'_>, is_after: bool, text: &str) -> Splice {
    let (own, gap, range) = (
        code.text_of(statement),
        code.gap_at(statement),
        statement.byte_range(),
    );
    // On one line, a comment in the text would swallow what follows.
    let text = text.replace('\n', if gap.starts_with('\n') { &gap } else { "\n" });
    let needs_braces = !code.is_listed(statement) && !code.dialect.is_indented;
    let gap = if gap == " " && code.dialect.words.semicolon.is_empty() {
        "; "
    } else {
        &gap
    };
    match (needs_braces, is_after) {
        (true, true) => Splice::new(range, format!("{{ {own}{gap}{text} }}")),
        (true, false) => Splice::new(range, format!("{{ {text}{gap}{own} }}")),
        (false, true) => Splice::new(range.end..range.end, format!("{gap}{text}")),
        (false, false) => Splice::new(range.start..range.start, format!("{text}{gap}")),
    }
}

/// Its text without its own indentation.
pub(super) fn flush_left(code: &Code<'_>, statement: Node<'_>) -> String {
    code.text_of(statement).replace(
        &format!(
            "\n{}",
            code.indent_at(statement.start_byte()).unwrap_or_default()
        ),
        "\n",
    )
}

/// A statement of the same block, with `step` 1 for the next and -1 for the one before.
pub(super) fn sibling(statement: Node<'_>, step: isize) -> Option<Node<'_>> {
    std::iter::successors(Some(statement), |it| {
        if step > 0 {
            it.next_named_sibling()
        } else {
            it.prev_named_sibling()
        }
    })
    .skip(1)
    .find(|it| !it.kind().ends_with("comment"))
}

/// Whether it gives a function its value at the end, which a compiler will not do without.
fn ends_its_function(code: &Code<'_>, statement: Node<'_>) -> bool {
    let mut outer = ancestors(statement).take_while(|&it| code.role(it) != NodeRole::Function);
    let is_last = |it: Node<'_>| !code.is_listed(it) || sibling(it, 1).is_none();
    !code.dialect.words.is_duck_typed
        && outer.all(|it| is_last(it) && (it == statement || code.role(it) != NodeRole::Loop))
        && below(statement)
            .any(|it| code.role(it) == NodeRole::Return && it.named_child_count() > 0)
}

pub fn change<'a>(editor: &mut Editor<'a>, terms: &Terms<'a>, node: Node<'a>) {
    let (code, words, own) = (
        editor.code,
        &editor.code.dialect.words,
        kind(editor.code, node),
    );
    if ends_its_function(code, node) {
        return;
    }
    let (text, start) = (code.text_of(node), node.start_byte());
    if own != "declaration" && node.kind() != "elif_clause" {
        editor.add(
            &format!("statement/delete/{own}"),
            vec![deletion(code, node)],
        );
    }
    if own == "jump" {
        jumps(code, node).into_iter().for_each(|(jump, name)| {
            editor.add(
                &format!("statement/jump/{name}"),
                vec![Splice::new(node.byte_range(), jump)],
            )
        });
    }
    if code.is_simple_statement(node) && (code.is_listed(node) || !code.dialect.is_indented) {
        for (test, how) in &terms.tests {
            editor.add(
                &format!("statement/guard/{how}/{own}"),
                vec![Splice::new(node.byte_range(), (words.guard)(test, text))],
            );
        }
    }
    if own == "if" && !code.is_macro_loop(node) {
        let chained = code.text[..start]
            .trim_end()
            .strip_suffix("else")
            .map(str::len)
            .or(text.starts_with("elif").then_some(start));
        let keyword = chained.unwrap_or(start)..start + text.find("if").unwrap_or(0) + 2;
        let follows_an_if = sibling(node, -1).is_some_and(|it| code.role(it) == NodeRole::If);
        let others = [
            ("if", chained.is_some()),
            (
                "while",
                chained.is_none() && code.field(node, "alternative").is_none(),
            ),
            (words.else_if, chained.is_none() && follows_an_if),
        ];
        for (other, _) in others.into_iter().filter(|(_, fits)| *fits) {
            editor.add(
                &format!("statement/keyword/{}", &other[..2]),
                vec![Splice::new(keyword.clone(), other)],
            );
        }
    }
    if let Some(next) = sibling(node, 1)
        .filter(|&it| code.is_listed(it) && code.is_step(it) && !ends_its_function(code, it))
    {
        editor.exchange(&format!("statement/exchange/{own}"), node, next);
        // A `continue` that skips too much, such as the step of its loop.
        let only_skips = own == "if"
            && code.field(node, "alternative").is_none()
            && below(node)
                .filter(|&it| code.is_step(it))
                .skip(1)
                .map(|it| code.role(it))
                .eq([NodeRole::Continue]);
        if let Some(test) = code
            .condition(node)
            .filter(|_| only_skips && code.is_simple_statement(next))
        {
            let guarded = (words.guard)(&editor.negated(test), code.text_of(next));
            editor.add(
                "statement/skip/less",
                vec![
                    deletion(code, node),
                    Splice::new(next.byte_range(), guarded),
                ],
            );
        }
        let values = [node, next].map(|it| {
            below(it).find_map(|inner| {
                editor.variables.named_by(inner)?.initial.filter(|&value| {
                    code.role(value) == NodeRole::List
                        && it.byte_range().contains(&value.start_byte())
                })
            })
        });
        if let [Some(one), Some(other)] = values {
            editor.exchange("order/tables", one, other);
        }
    }
    moves(editor, node);
}

/// Whether a `break` or a `continue` in a statement would still be in a loop at another place.
pub(super) fn keeps_its_loop(code: &Code<'_>, statement: Node<'_>, to: Node<'_>) -> bool {
    let leaves = |it: Node<'_>| matches!(code.role(it), NodeRole::Break | NodeRole::Continue);
    code.role(statement) == NodeRole::Loop
        || !below(statement).any(leaves)
        || jumps(code, to).iter().any(|(_, name)| *name == "break")
}

/// Out of its block, or into a neighbour's. A global goes into the function that uses it.
fn moves<'a>(editor: &mut Editor<'a>, node: Node<'a>) {
    let code = editor.code;
    let body = |it: Node<'a>| {
        let mut blocks = below(it)
            .filter(|&it| code.role(it) == NodeRole::Block)
            .map(parts);
        blocks
            .find(|all| {
                all.first()
                    .is_some_and(|&first| code.role(first) != NodeRole::Block)
            })
            .unwrap_or_default()
    };
    let outer = owner(code, node).filter(|&it| {
        code.role(it) != NodeRole::Function && code.is_listed(it) && code.is_listed(node)
    });
    let mut places: Vec<(&str, Option<Node<'a>>, bool)> = vec![
        ("out", outer, true),
        ("out", outer, false),
        ("in", sibling(node, -1).and_then(|it| body(it).pop()), true),
        (
            "in",
            sibling(node, 1).and_then(|it| body(it).first().copied()),
            false,
        ),
        ("past", sibling(node, 1).and_then(|it| sibling(it, 1)), true),
        (
            "past",
            sibling(node, -1).and_then(|it| sibling(it, -1)),
            false,
        ),
    ];
    if code.role(node) == NodeRole::Declaration && code.function_of(node) == code.root() {
        let is_its = |it: &Node<'_>| {
            editor.variables.named_by(*it).is_some_and(|own| {
                own.declared != *it && node.byte_range().contains(&own.declared.start_byte())
            })
        };
        let user = editor
            .lines
            .values()
            .flatten()
            .take(20_000)
            .find(|it| is_its(it))
            .map(|&it| code.function_of(it))
            .filter(|&it| it != code.root());
        places = vec![(
            "local",
            user.and_then(|it| body(it).first().copied()),
            false,
        )];
    }
    for (how, target, is_after) in places {
        if let Some(target) = target.filter(|&it| {
            code.is_listed(it)
                && node.kind() != "elif_clause"
                && keeps_its_loop(code, node, it)
                && (how == "local"
                    || is_after && !code.dialect.has_block_scope
                    || editor.can_move(node, it))
        }) {
            let text = flush_left(code, node);
            editor.add(
                &format!("statement/move/{how}/{}", kind(code, node)),
                vec![
                    deletion(code, node),
                    beside(code, target, is_after, text.trim_start_matches("static ")),
                ],
            );
        }
    }
}

/// A statement that was commented out.
pub fn uncomment<'a>(editor: &mut Editor<'a>, block: Node<'a>) {
    let comments: Vec<_> = block
        .children(&mut block.walk())
        .filter(|it| it.kind().ends_with("comment"))
        .collect();
    for comment in comments {
        let text = editor
            .code
            .text_of(comment)
            .trim_start_matches(['/', '#', ' ']);
        if text.contains(['=', '(', ':'])
            && text.is_ascii()
            && editor.code.indent_at(comment.start_byte()).is_some()
            && text.ends_with(editor.code.dialect.words.semicolon)
        {
            editor.add(
                "statement/uncomment",
                vec![Splice::new(comment.byte_range(), text)],
            );
        }
    }
}
