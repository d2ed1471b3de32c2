//! How to read and instrument JavaScript.

use tree_sitter::Node;

use super::idioms::IDIOMS;
use crate::language::syntax::{
    Code, CoverageRuntime, Dialect, Grammar, Hooks, NodeRole, RuntimeSettings, Tracing, Vocabulary,
    Wrap, fields, named_field, parts,
};

pub const GRAMMAR: Grammar = Grammar {
    dialect: Dialect {
        tree_sitter: || tree_sitter_javascript::LANGUAGE.into(),
        role,
        field: named_field,
        has_bare_statements: false,
        mask_macros: |_, _| {},
        is_constant: |_, _| false,
        declared_by,
        leading: &["#!", "\"use ", "'use "],
        is_indented: false,
        has_block_scope: true,
        sees_later_globals: true,
        words: Vocabulary {
            math: |_| Some("Math."),
            stops: &["return;", "process.exit();"],
            families: &[
                "pop shift",
                "push unshift",
                "some every",
                "indexOf lastIndexOf",
                "Number BigInt",
                "floor trunc",
                "=== !== < > <= >=",
            ],
            wider: &[("Int32Array", "Float64Array"), ("Uint8Array", "Int32Array")],
            prints: &["console.log(", "stdout.write("],
            ..Vocabulary::BRACED
        },
    },
    coverage: CoverageRuntime {
        // The statement before it may lack its semicolon.
        hit: ";judgeRuntime().hit",
        operand: Some(("judgeRuntime().operand(#, (", "))")),
        angel: None,
        install: runtime,
        adapt: |_, _, _| None,
    },
    tracing: Some(Tracing::Hooks(Hooks {
        install: |code, steps| {
            let runtime = include_str!("runtime/trace.js");
            let start = format!(
                "var judgeTracer;\nfunction judgeTrace() {{ return judgeTracer ??= judgeStartTrace({steps}); }}\n"
            );
            Wrap::new(0..code.text.len(), "", format!("\n{runtime}{start}"))
        },
        enter: "const # = ++judgeTrace().calls;",
        step: ";judgeTrace().step",
        show: |shown| {
            Some(format!(
                "judgeTrace().show({:?}, () => {});",
                shown.label, shown.expression
            ))
        },
        describe: |_, _| None,
        moves_values: false,
        shows_parts: |_| false,
    })),
    idioms: IDIOMS,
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

/// It goes at the end, which keeps the line numbers. Its functions are hoisted.
fn runtime(code: &Code<'_>, settings: RuntimeSettings) -> Wrap {
    let text = format!(
        "\n{}var judgeCounter;\nfunction judgeRuntime() {{ return judgeCounter ??= judgeStart({}, {}, {}); }}\n",
        include_str!("runtime/coverage.js"),
        settings.counters,
        settings.watched,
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
