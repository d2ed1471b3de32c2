//! JavaScript.

use tree_sitter::Node;

use super::{Dialect, NodeRole, RuntimeSettings, Switching, Words, fields, opens_a_file};
use crate::language::rewrite::code::{Code, parts};
use crate::language::rewrite::edit::EditKind;
use crate::language::rewrite::edits::Proposals;
use crate::language::rewrite::wrap::Wrap;

pub static JAVASCRIPT: Dialect = Dialect {
    role,
    mask_macros: |_, _| {},
    is_constant: |_, _| false,
    is_indented: false,
    leading: &["#!", "\"use ", "'use "],
    // The statement before it may lack its semicolon.
    hit: ";judgeHit",
    runtime,
    report_at: |_, _| None,
    declared_by,
    sees_later_globals: true,
    words: Words {
        not: "!",
        and: "&&",
        or: "||",
        always: "true",
        guard: super::guard_as_in_c,
        choice: super::choice_as_in_c,
        sorting: |list| Some(format!("{}.sort((a, b) => a - b);", list.name)),
        semicolon: ";",
        math: |_| Some("Math."),
        long_suffix: "",
        stops: &["return;", "process.exit();"],
        confused: &[
            ("pop", "shift"),
            ("push", "unshift"),
            ("some", "every"),
            ("indexOf", "lastIndexOf"),
            ("Number", "BigInt"),
            ("floor", "trunc"),
        ],
        wider: &[("Int32Array", "Float64Array"), ("Uint8Array", "Int32Array")],
        prints: &["console.log(", "stdout.write("],
    },
    idioms,
    redirect,
    switching: Switching::Loader(|_| include_str!("../runtime/loader.js").to_owned()),
};

fn role(kind: &str) -> NodeRole {
    match kind {
        "program" => NodeRole::Script,
        "function_declaration"
        | "function_expression"
        | "arrow_function"
        | "method_definition"
        | "generator_function_declaration"
        | "generator_function" => NodeRole::Function,
        "statement_block" => NodeRole::Block,
        "if_statement" => NodeRole::If,
        "else_clause" | "catch_clause" => NodeRole::Else,
        "for_statement" | "for_in_statement" | "while_statement" | "do_statement" => NodeRole::Loop,
        "switch_case" | "switch_default" => NodeRole::Case,
        "return_statement" => NodeRole::Return,
        "break_statement" => NodeRole::Break,
        "continue_statement" => NodeRole::Continue,
        "switch_statement" => NodeRole::Switch,
        "expression_statement" => NodeRole::Statement,
        "lexical_declaration" | "variable_declaration" => NodeRole::Declaration,
        "assignment_expression" | "augmented_assignment_expression" => NodeRole::Assignment,
        "binary_expression" => NodeRole::Binary,
        "unary_expression" => NodeRole::Unary,
        "update_expression" => NodeRole::Step,
        "parenthesized_expression" => NodeRole::Parenthesized,
        "call_expression" => NodeRole::Call,
        "arguments" => NodeRole::Arguments,
        "array" | "array_pattern" => NodeRole::List,
        "subscript_expression" => NodeRole::Index,
        "member_expression" => NodeRole::Member,
        "identifier" => NodeRole::Name,
        "property_identifier" => NodeRole::Field,
        "number" => NodeRole::Number,
        "string" => NodeRole::Text,
        "true" | "false" => NodeRole::Truth,
        _ => NodeRole::Other,
    }
}

/// At the end, from where declarations of functions are hoisted.
fn runtime(code: &Code<'_>, settings: RuntimeSettings) -> Wrap {
    let text = format!(
        "\n{}var judgeCounter;\nfunction judgeHit(probe) {{ (judgeCounter ??= judgeStart({}, {}))(probe); }}\n",
        include_str!("../runtime/probes.js"),
        settings.probes,
        settings.budget
    );
    Wrap::new(0..code.text.len(), "", text)
}

fn declared_by<'t>(_: &Code<'_>, node: Node<'t>) -> Vec<Node<'t>> {
    match node.kind() {
        "lexical_declaration" | "variable_declaration" | "formal_parameters" => parts(node),
        "for_in_statement" => fields(node, "left"),
        "arrow_function" => fields(node, "parameter"),
        _ => Vec::new(),
    }
}

fn idioms<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let code = proposals.code;
    let text = code.text_of(node);
    let is_call = code.role(node) == NodeRole::Call;
    if let Some(list) = text.strip_suffix(".sort()").filter(|_| is_call) {
        proposals.replace(
            EditKind::Order,
            1.0,
            node,
            format!("{list}.sort((a, b) => a - b)"),
        );
    }
    if let Some(list) = code.callee(node).strip_suffix(".fill")
        && let Some(row) = node
            .child_by_field_name("arguments")
            .and_then(|arguments| arguments.named_child(0))
        && matches!(code.role(row), NodeRole::List | NodeRole::Call)
    {
        proposals.replace(
            EditKind::Copy,
            1.0,
            node,
            format!("Array.from({list}, () => {})", code.text_of(row)),
        );
    }
    if code
        .operation(node)
        .is_some_and(|(_, operator, _)| operator.text == "/")
    {
        proposals.replace(EditKind::Call, 0.5, node, format!("Math.floor({text})"));
    }
    let spread = text
        .strip_prefix("[...")
        .and_then(|rest| rest.strip_suffix(']'));
    let shared = proposals
        .variables
        .named_by(node)
        .filter(|variable| variable.dimensions > 0);
    let is_handed_on = node.parent().is_some_and(|parent| {
        code.role(parent) == NodeRole::Arguments
            || parent
                .child_by_field_name("value")
                .or(parent.child_by_field_name("right"))
                == Some(node)
    });
    if let Some(original) = spread
        .or(text.strip_suffix(".slice()"))
        .or(shared.map(|variable| variable.name))
        .filter(|_| is_handed_on)
    {
        proposals.replace(
            EditKind::Copy,
            0.4,
            node,
            format!("structuredClone({original})"),
        );
    }
}

fn redirect(code: &Code<'_>, node: Node<'_>) -> Option<String> {
    let call = node.parent()?.parent()?;
    let is_name = node.prev_named_sibling().is_none() && code.role(node) == NodeRole::Text;
    (is_name && code.callee(call).ends_with("readFileSync") && opens_a_file(code, call))
        .then(|| "0".to_owned())
}
