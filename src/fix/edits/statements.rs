//! Edits of whole statements: delete, guard, move or insert one.

use tree_sitter::Node;

use super::edit::{Splice, apply_within};
use super::editor::{Editor, NEAR, Terms};
use super::rules::{self, Rule};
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

fn is_jump(code: &Code<'_>, statement: Node<'_>) -> bool {
    // Some grammars put a jump inside an expression statement.
    let inner = statement
        .named_child(0)
        .filter(|_| code.role(statement) == NodeRole::Statement);
    matches!(
        code.role(inner.unwrap_or(statement)),
        NodeRole::Return | NodeRole::Break | NodeRole::Continue
    )
}

fn kind(code: &Code<'_>, statement: Node<'_>) -> &'static str {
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
fn owner<'t>(code: &Code<'_>, statement: Node<'t>) -> Option<Node<'t>> {
    ancestors(statement).skip(1).find(|&it| {
        matches!(
            code.role(it),
            NodeRole::If | NodeRole::Loop | NodeRole::Function
        )
    })
}

/// The statements that leave the loop, the round, or the function.
fn jumps(code: &Code<'_>, at: Node<'_>) -> Vec<(String, &'static str)> {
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
fn beside(code: &Code<'_>, statement: Node<'_>, is_after: bool, text: &str) -> Splice {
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
fn flush_left(code: &Code<'_>, statement: Node<'_>) -> String {
    code.text_of(statement).replace(
        &format!(
            "\n{}",
            code.indent_at(statement.start_byte()).unwrap_or_default()
        ),
        "\n",
    )
}

/// A statement of the same block, with `step` 1 for the next and -1 for the one before.
fn sibling(statement: Node<'_>, step: isize) -> Option<Node<'_>> {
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
            ("while", chained.is_none()),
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

/// New statements before this one, and after it if it is the last of its block.
pub fn insert<'a>(editor: &mut Editor<'a>, rules: &[Rule], terms: &Terms<'a>, node: Node<'a>) {
    let (code, words) = (editor.code, &editor.code.dialect.words);
    let Some(parent) = node.parent().filter(|_| {
        code.is_listed(node) || code.is_simple_statement(node) && !code.dialect.is_indented
    }) else {
        return;
    };
    let (is_first, is_last) = (
        sibling(node, -1).is_none() || !code.is_listed(node),
        sibling(node, 1).is_none() || !code.is_listed(node),
    );
    let around = owner(code, node).map_or("script", |it| {
        if code.role(it) == NodeRole::Function {
            "function"
        } else {
            kind(code, it)
        }
    });
    let mut new: Vec<(String, String)> = jumps(code, node)
        .into_iter()
        .map(|(jump, name)| (format!("jump/{name}"), jump))
        .collect();
    let nearby: Vec<_> = editor
        .around(node)
        .filter(|&it| code.is_step(it) && it.byte_range().len() < 120 && editor.can_move(it, node))
        .collect();
    for &other in nearby
        .iter()
        .filter(|&&it| {
            !["declaration", "jump"].contains(&kind(code, it))
                && it.kind() != "elif_clause"
                && !code.reads_input(it)
        })
        .take(2 * NEAR)
    {
        new.push((
            format!("copy/{}", kind(code, other)),
            flush_left(code, other),
        ));
    }
    let print = editor.around(node).find(|&it| code.is_print(it));
    let answer = print
        .zip(editor.clues.answer.first())
        .and_then(|(print, word)| printing(code, print, word));
    new.extend(answer.map(|text| ("answer".to_owned(), text)));
    for variable in terms
        .variables
        .iter()
        .filter(|it| editor.is_in_scope(it, node) && !editor.is_read_only(it.declared))
    {
        let first_value = variable
            .initial
            .filter(|&it| !code.reads_input(it) && editor.can_move(it, node))
            .filter(|&it| code.dialect.words.is_duck_typed || !code.text_of(it).starts_with('{'))
            .map(|it| code.text_of(it));
        let first_value = first_value.or((variable.is_number()
            && variable.initial.is_none()
            && !variable.written_type.is_empty())
        .then_some("0"));
        new.extend(first_value.map(|value| {
            (
                "reset".to_owned(),
                format!("{} = {value}{}", variable.name, words.semicolon),
            )
        }));
        new.extend(
            rules::for_variable(rules, "insert:", variable)
                .into_iter()
                .map(|(name, text)| (format!("call/{name}"), text)),
        );
    }
    for target in &terms.targets {
        let values = ["0", "1"]
            .into_iter()
            .chain(terms.numbers.iter().take(NEAR + 1).map(String::as_str))
            .filter(|value| value != target);
        new.extend(values.map(|value| {
            (
                "assignment".to_owned(),
                format!("{target} = {value}{}", words.semicolon),
            )
        }));
    }
    for (how, text) in &new {
        if !how.starts_with("jump") {
            editor.add(
                &format!(
                    "statement/insert/{how}/{} of {around}",
                    if is_first { "start" } else { "middle" }
                ),
                vec![beside(code, node, false, text)],
            );
        }
        if is_last && !is_jump(code, node) {
            editor.add(
                &format!("statement/insert/{how}/end of {around}"),
                vec![beside(code, node, true, text)],
            );
        }
        if code.role(node) == NodeRole::If
            && code.field(node, "alternative").is_none()
            && (how.starts_with("jump") || how == "answer" || how == "reset")
        {
            let otherwise = if code.dialect.is_indented {
                format!("{}else: {text}", code.gap_at(node))
            } else {
                format!(" else {{ {text} }}")
            };
            editor.add(
                &format!("statement/else/{how}"),
                vec![Splice::new(
                    node.byte_range(),
                    format!("{}{otherwise}", code.text_of(node)),
                )],
            );
        }
    }
    for (jump, name) in jumps(code, node)
        .into_iter()
        .filter(|(_, name)| is_first && (around == "loop") == (*name != "stop"))
    {
        for (test, how) in &terms.tests {
            editor.add(
                &format!("statement/skip/{name}/{how}"),
                vec![beside(code, node, false, &(words.guard)(test, &jump))],
            );
        }
    }
    // The same for the other end of an edge, and the other field of a record.
    for other in variants_of(editor, terms, node) {
        editor.add(
            "statement/insert/variant",
            vec![beside(code, node, true, &other)],
        );
    }
    if editor.clues.recursed_too_deep && code.role(parent) == NodeRole::Script && is_first {
        rules::for_script(rules)
            .for_each(|text| editor.add("statement/depth", vec![beside(code, node, false, text)]));
    }
}

/// A statement that prints a word in the way of `print`.
fn printing(code: &Code<'_>, print: Node<'_>, word: &str) -> Option<String> {
    let values: Vec<_> = below(print)
        .filter(|&it| code.is_printed(it) && code.text_of(it) != "endl")
        .filter(|&it| !ancestors(it).skip(1).any(|outer| code.is_printed(outer)))
        .collect();
    let (first, last) = (*values.first()?, *values.last()?);
    let layout = code.text_of(first);
    let (start, text) =
        if code.role(first) == NodeRole::Text && layout.contains(['%', '{']) && first != last {
            (
                first,
                format!(
                    "{:?}",
                    format!("{word}{}", if layout.contains("\\n") { "\n" } else { "" })
                ),
            )
        } else if word.parse::<i64>().is_ok() {
            (last, word.to_owned())
        } else {
            (last, format!("{word:?}"))
        };
    let (before, after) = (
        code.text.get(print.start_byte()..start.start_byte())?,
        code.text.get(last.end_byte()..print.end_byte())?,
    );
    Some(format!("{before}{text}{after}"))
}

/// A simple statement with two of its names exchanged, or with one replaced.
fn variants_of(editor: &Editor<'_>, terms: &Terms<'_>, node: Node<'_>) -> Vec<String> {
    let code = editor.code;
    let names: Vec<_> = below(node)
        .filter(|&it| editor.variables.named_by(it).is_some())
        .collect();
    let own = names
        .iter()
        .filter_map(|&it| editor.variables.named_by(it))
        .take(NEAR);
    let pairs = own.flat_map(|one| {
        let alike = terms.variables.iter().filter(|it| it.is_like(one));
        alike.take(NEAR).map(|other| [one.name, other.name])
    });
    let swapped = |pair: [&str; 2]| {
        let changes = names.iter().filter_map(|it| {
            Some(Splice::new(
                it.byte_range(),
                pair[1 - pair.iter().position(|own| *own == code.text_of(*it))?],
            ))
        });
        apply_within(code.text, node.byte_range(), &changes.collect::<Vec<_>>())
    };
    pairs
        .filter(|[one, other]| one != other && kind(code, node) == "simple")
        .map(swapped)
        .collect()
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
