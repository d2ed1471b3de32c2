//! Statements that a program lacks.

use tree_sitter::Node;

use super::edit::{Splice, apply_within};
use super::editor::{Editor, NEAR, Terms};
use super::rules::{self, Rule};
use super::statements::{beside, flush_left, is_jump, jumps, keeps_its_loop, kind, owner, sibling};
use crate::language::syntax::{Code, NodeRole, ancestors, below};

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
    for (how, text) in &statements_for(editor, rules, terms, node) {
        if !how.starts_with("jump") {
            editor.add(
                &format!(
                    "statement/insert/{how}/{} of {around}",
                    if is_first { "start" } else { "middle" }
                ),
                vec![beside(code, node, false, text)],
            );
        }
        if how == "copy/simple"
            && code.is_simple_statement(node)
            && node
                .named_child(0)
                .is_some_and(|it| code.role(it) == NodeRole::Call)
            && !code.reads_input(node)
        {
            editor.add(
                "statement/insert/copy/instead",
                vec![Splice::new(node.byte_range(), text)],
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

/// What could stand at a place, each with its class.
fn statements_for<'a>(
    editor: &Editor<'a>,
    rules: &[Rule],
    terms: &Terms<'a>,
    node: Node<'a>,
) -> Vec<(String, String)> {
    let (code, words) = (editor.code, &editor.code.dialect.words);
    let mut new: Vec<(String, String)> = jumps(code, node)
        .into_iter()
        .map(|(jump, name)| (format!("jump/{name}"), jump))
        .collect();
    let nearby: Vec<_> = editor
        .around(node)
        .filter(|&it| code.is_step(it) && it.byte_range().len() < 120 && editor.can_move(it, node))
        .collect();
    // Its counter would hide one that is in use here.
    let redeclares = |statement: Node<'_>| {
        let mut own = below(statement).filter_map(|it| {
            editor
                .variables
                .named_by(it)
                .filter(|own| own.declared == it)
        });
        code.dialect.has_block_scope
            && own.any(|own| terms.variables.iter().any(|it| it.name == own.name))
    };
    for &other in nearby
        .iter()
        .filter(|&&it| {
            !redeclares(it)
                && keeps_its_loop(code, it, node)
                && !["declaration", "jump"].contains(&kind(code, it))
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
    new.extend(
        of_fields(editor, terms)
            .into_iter()
            .map(|text| ("field".to_owned(), text)),
    );
    new
}

/// A field of a record in scope gets a variable's value, or an element of another field.
fn of_fields(editor: &Editor<'_>, terms: &Terms<'_>) -> Vec<String> {
    let numbers = terms
        .variables
        .iter()
        .filter(|it| it.is_number() && !it.is_outermost);
    let numbers: Vec<&str> = numbers.map(|it| it.name).take(2 * NEAR).collect();
    let mut new = Vec::new();
    for record in terms
        .variables
        .iter()
        .filter(|it| it.dimensions == 0 && !editor.is_read_only(it.declared))
    {
        let fields: Vec<_> = editor
            .variables
            .fields_of(record)
            .filter(|it| it.holds_numbers)
            .take(2 * NEAR)
            .collect();
        let lists = fields.iter().filter(|it| it.dimensions == 1);
        let elements = lists.flat_map(|list| {
            numbers
                .iter()
                .take(NEAR)
                .map(|index| format!("{}.{}[{index}]", record.name, list.name))
        });
        let values: Vec<String> = numbers
            .iter()
            .map(|&it| it.to_owned())
            .chain(elements)
            .collect();
        for field in fields
            .iter()
            .filter(|it| it.is_number() && !editor.is_read_only(it.declared))
        {
            new.extend(values.iter().map(|value| {
                format!(
                    "{}.{} = {value}{}",
                    record.name, field.name, editor.code.dialect.words.semicolon
                )
            }));
        }
    }
    new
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
