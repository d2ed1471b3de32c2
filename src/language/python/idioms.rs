//! The edits that are particular to Python.

use tree_sitter::Node;

use super::printing::{layouts, rearranged};
use crate::language::syntax::{
    Code, EditKind, Idioms, NodeRole, Replacements, Splice, Switching, fields, is_word_of, parts,
};

pub const IDIOMS: Idioms = Idioms {
    propose,
    redirect,
    wide_cast: None,
    reset: None,
    sorting: |list| Some(format!("{}.sort()", list.name)),
    switching: Switching::Loader(loader),
    infers_types: false,
    retyping_calls: &[],
};

/// The imports are named, though not run, so that local modules are staged and others preloaded.
fn loader(code: &Code<'_>) -> String {
    let imports = code
        .nodes()
        .filter(|&node| code.role(node) == NodeRole::Import);
    let imports: String = imports
        .map(|import| format!("    {}\n", code.text_of(import)))
        .collect();
    format!(
        "if not __name__:\n{imports}    pass\n{}",
        include_str!("runtime/loader.py")
    )
}

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    let text = code.text_of(node);
    if code.is_simple_statement(node) && text.replace(' ', "").starts_with("sys.stdin=open(") {
        return Some(String::new());
    }
    let writes = text.contains("'w") || text.contains("\"w");
    (code.callee(node) == "open" && code.opens_a_file(node))
        .then(|| if writes { "open(1, \"w\")" } else { "open(0)" }.to_owned())
}

fn propose<'a>(proposals: &mut Replacements<'a>, node: Node<'a>) {
    let code = proposals.code;
    let text = code.text_of(node);
    match node.kind() {
        "module" if proposals.clues.recursed_too_deep && !text.contains("setrecursionlimit") => {
            if let Some(first) = parts(node).into_iter().find(|&part| !code.must_lead(part)) {
                let at = first.start_byte();
                proposals.add(
                    EditKind::Call,
                    3.0,
                    vec![Splice::new(
                        at..at,
                        "import sys\nsys.setrecursionlimit(10**6)\n",
                    )],
                );
            }
        }
        "call" => calls(proposals, node),
        "subscript" => slices(proposals, node),
        "expression_statement" => without_effect(proposals, node),
        "comparison_operator" => conversions(proposals, node),
        "elif_clause" => {
            let start = node.start_byte();
            proposals.add(
                EditKind::Jump,
                0.4,
                vec![Splice::new(start..start + "elif".len(), "if")],
            );
        }
        "if_statement" | "for_statement" | "while_statement" => indentation(proposals, node),
        "binary_operator" => {
            if let Some((rows, operator, count)) = code.operation(node)
                && let ("list", "*", [row]) = (rows.kind(), operator.text, &parts(rows)[..])
                && matches!(
                    code.role(*row),
                    NodeRole::List | NodeRole::Binary | NodeRole::Call | NodeRole::Comprehension
                )
            {
                let apart = format!(
                    "[{} for _ in range({})]",
                    code.text_of(*row),
                    code.text_of(count)
                );
                proposals.replace(EditKind::Copy, 1.0, node, apart);
            }
        }
        _ => {}
    }
    let is_taken = node.parent().is_some_and(|parent| {
        matches!(parent.kind(), "assignment" | "for_statement")
            && parent.child_by_field_name("right") == Some(node)
    });
    if is_taken
        && matches!(
            node.kind(),
            "identifier" | "subscript" | "list_comprehension"
        )
    {
        proposals.replace(EditKind::Order, 0.15, node, format!("sorted({text})"));
    }
    if is_taken && !proposals.variables.is_number(node) && !text.contains("input") {
        rearranged(proposals, node, 0.04);
    }
    layouts(proposals, node);
    copies(proposals, node);
}

fn calls<'a>(proposals: &mut Replacements<'a>, call: Node<'a>) {
    let code = proposals.code;
    let (text, callee) = (code.text_of(call), code.callee(call));
    let arguments = call
        .child_by_field_name("arguments")
        .map(parts)
        .unwrap_or_default();
    let unclosed = text.strip_suffix(')').unwrap_or(text);
    match (callee, &arguments[..]) {
        _ if (callee == "sorted" || callee.ends_with(".sort")) && !text.contains("reverse") => {
            let comma = if arguments.is_empty() { "" } else { ", " };
            proposals.replace(
                EditKind::Order,
                0.4,
                call,
                format!("{unclosed}{comma}reverse=True)"),
            );
            for place in (0..3).filter(|_| !text.contains("key")) {
                let keyed = format!("{unclosed}{comma}key=lambda item: item[{place}])");
                proposals.replace(EditKind::Order, 0.15, call, keyed);
            }
        }
        ("range", [end]) => {
            let end = code.text_of(*end);
            proposals.replace(EditKind::OffByOne, 0.3, call, format!("range(1, {end})"));
            proposals.replace(
                EditKind::OffByOne,
                0.3,
                call,
                format!("range(1, {end} + 1)"),
            );
            proposals.replace(EditKind::Order, 0.15, call, format!("reversed({text})"));
        }
        ("range", _) => proposals.replace(EditKind::Order, 0.15, call, format!("reversed({text})")),
        ("list" | "set", [inner]) => {
            let inner = if callee == "set" {
                text
            } else {
                code.text_of(*inner)
            };
            proposals.replace(EditKind::Order, 0.3, call, format!("sorted({inner})"));
            proposals.replace(EditKind::Call, 0.08, call, format!("sorted(set({inner}))"));
            if inner == "input()" {
                proposals.replace(EditKind::Call, 0.15, call, "input().split()");
            }
        }
        (_, [])
            if callee.ends_with("readline")
                || callee == "input" && code.text.contains("readline") =>
        {
            proposals.replace(EditKind::Call, 0.3, call, format!("{text}.strip()"));
        }
        (_, []) if callee.ends_with(".pop") => {
            proposals.replace(EditKind::Order, 0.3, call, format!("{unclosed}0)"));
        }
        ("round", [value]) => {
            // Python rounds a half to the even side.
            let half_up = format!("int({} + 0.5)", code.text_of(*value));
            proposals.replace(EditKind::Call, 0.5, call, half_up);
        }
        ("map", _) => proposals.replace(EditKind::Call, 0.06, call, format!("list({text})")),
        _ => {}
    }
    let method = call.child_by_field_name("function");
    if let Some(object) = method.and_then(|method| method.child_by_field_name("object"))
        && call
            .parent()
            .is_some_and(|parent| code.role(parent) != NodeRole::Statement)
    {
        proposals.replace(EditKind::Deletion, 0.06, call, code.text_of(object));
    }
}

/// A value that is not printed, or a comparison that was meant to assign.
fn without_effect<'a>(proposals: &mut Replacements<'a>, statement: Node<'a>) {
    let code = proposals.code;
    let [value] = parts(statement)[..] else {
        return;
    };
    if let Some((_, operator, _)) = code.operation(value).filter(|(_, by, _)| by.text == "==") {
        proposals.add(
            EditKind::Operator,
            2.0,
            vec![Splice::new(operator.range, "=")],
        );
    } else if code.role(value) == NodeRole::Index || proposals.variables.is_number(value) {
        let printed = format!("print({})", code.text_of(value));
        proposals.replace(EditKind::Call, 0.15, value, printed);
    }
}

/// A list that is compared for its length, a string for its number, or a pair for one half.
fn conversions<'a>(proposals: &mut Replacements<'a>, comparison: Node<'a>) {
    let code = proposals.code;
    for side in parts(comparison) {
        if matches!(
            code.role(side),
            NodeRole::Name | NodeRole::Index | NodeRole::Call
        ) {
            let text = code.text_of(side);
            proposals.replace(EditKind::Type, 0.1, side, format!("int({text})"));
            for half in (0..2).filter(|_| code.role(side) == NodeRole::Index) {
                proposals.replace(EditKind::Type, 0.05, side, format!("{text}[{half}]"));
            }
            if !proposals.variables.is_number(side) {
                proposals.replace(EditKind::Type, 0.1, side, format!("len({text})"));
            }
        }
    }
}

/// An item where a slice was meant, or a slice with a bound too many.
fn slices<'a>(proposals: &mut Replacements<'a>, subscript: Node<'a>) {
    let code = proposals.code;
    for index in fields(subscript, "subscript") {
        if index.kind() == "slice" {
            for bound in parts(index).into_iter().map(|bound| code.text_of(bound)) {
                proposals.replace(EditKind::Deletion, 0.25, index, format!("{bound}:"));
                proposals.replace(EditKind::Deletion, 0.25, index, format!(":{bound}"));
            }
        } else if code.text_of(index).starts_with('-') {
            proposals.replace(
                EditKind::Operator,
                0.2,
                index,
                format!("{}:", code.text_of(index)),
            );
        }
    }
}

/// The last statement of a body belongs after it, or the one after it belongs in it.
fn indentation<'a>(proposals: &mut Replacements<'a>, compound: Node<'a>) {
    let code = proposals.code;
    let body = parts(compound).pop().and_then(|last| {
        if last.kind() == "block" {
            Some(last)
        } else {
            parts(last).pop()
        }
    });
    let statements = body.map(parts).unwrap_or_default();
    let indent = |node: Node<'_>| code.indent_at(node.start_byte());
    let (Some(&last), Some(outer)) = (statements.last(), indent(compound)) else {
        return;
    };
    let Some(inner) = indent(last) else {
        return;
    };
    let next = compound.next_named_sibling();
    for (moved, from, to) in [
        (Some(last).filter(|_| statements.len() > 1), inner, outer),
        (next, outer, inner),
    ] {
        if let Some(moved) = moved.filter(|&moved| indent(moved) == Some(from)) {
            let text = code
                .text_of(moved)
                .replace(&format!("\n{from}"), &format!("\n{to}"));
            let range = moved.start_byte() - from.len()..moved.end_byte();
            proposals.add(
                EditKind::Order,
                0.3,
                vec![Splice::new(range, format!("{to}{text}"))],
            );
        }
    }
}

fn copies<'a>(proposals: &mut Replacements<'a>, node: Node<'a>) {
    let code = proposals.code;
    let text = code.text_of(node);
    let is_handed_on = node.parent().is_some_and(|parent| match parent.kind() {
        "assignment" => parent.child_by_field_name("right") == Some(node),
        "argument_list" => parent.parent().is_some_and(|call| {
            !is_word_of(
                "len print sum min max sorted set list enumerate zip",
                code.callee(call),
            )
        }),
        _ => false,
    });
    let within = |start| text.strip_prefix(start)?.strip_suffix(')');
    let shallow = (text.strip_suffix("[:]").or(text.strip_suffix(".copy()")))
        .or(within("copy.copy("))
        .or(within("list(").filter(|inner: &&str| !inner.contains('(')));
    let shared = proposals
        .variables
        .named_by(node)
        .filter(|variable| variable.dimensions > 0);
    let Some(original) = shallow
        .or(shared.map(|variable| variable.name))
        .filter(|_| is_handed_on)
    else {
        return;
    };
    let plausibility = if shallow.is_some() { 0.8 } else { 0.3 };
    if shared.is_some() {
        proposals.replace(EditKind::Copy, 0.4, node, format!("{original}.copy()"));
    }
    proposals.replace(
        EditKind::Copy,
        plausibility,
        node,
        format!("[row[:] for row in {original}]"),
    );
    let mut changes = vec![Splice::new(
        node.byte_range(),
        format!("copy.deepcopy({original})"),
    )];
    if !code.text.contains("import copy\n") {
        let first = parts(code.root())
            .into_iter()
            .find(|&part| !code.must_lead(part));
        changes.extend(
            first.map(|first| Splice::new(first.start_byte()..first.start_byte(), "import copy\n")),
        );
    }
    proposals.add(EditKind::Copy, plausibility * 0.8, changes);
}
