//! How to read and instrument Python.

use tree_sitter::Node;

use super::idioms::{COVERAGE, IDIOMS, unused_imports};
use crate::language::syntax::{
    Code, CoverageRuntime, Dialect, Grammar, NodeRole, RuntimeSettings, Tracing, Vocabulary, Wrap,
    fields, named_field, parts,
};

pub const GRAMMAR: Grammar = Grammar {
    dialect: Dialect {
        tree_sitter: || tree_sitter_python::LANGUAGE.into(),
        role,
        field: named_field,
        has_bare_statements: false,
        mask_macros: |_, _| {},
        is_constant: |_, _| false,
        declared_by,
        leading: &["from __future__", "\"", "'"],
        is_indented: true,
        has_block_scope: false,
        sees_later_globals: true,
        words: Vocabulary {
            not: "not ",
            and: "and",
            or: "or",
            always: "True",
            else_if: "elif",
            empty_statement: "pass",
            semicolon: "",
            integer_division: "//",

            guard: |test, statement| format!("if {test}: {statement}"),
            choice: |test, then, otherwise| format!("{then} if {test} else {otherwise}"),
            math: |_| Some(""),
            stops: &["exit()", "return"],

            has_negative_remainders: false,
            is_duck_typed: true,
            families: &[
                "True False",
                "bisect_left bisect_right bisect",
                "pop popleft",
                "append appendleft extend",
                "any all",
                "find rfind",
                "upper lower",
                "set list sorted",
                "int float round",
                "remove discard",
                "permutations combinations combinations_with_replacement",
                "keys values",
                "* **",
                "^ **",
                "/ //",
                "/= //=",
            ],
            wider: &[],
            prints: &["print(", "stdout.write("],
            ..Vocabulary::BRACED
        },
    },
    coverage: CoverageRuntime {
        hit: "_judge_hit",
        operand: Some(("_judge_operands[#](#, (", "))")),
        angel: Some(|value, terms| {
            let later: String = terms
                .iter()
                .map(|term| format!(", lambda: {term}"))
                .collect();
            format!("_judge_angel(({value}){later})")
        }),
        install: runtime,
        adapt: |_, _, _| None,
    },
    tracing: Some(Tracing::Loader(|code, steps| {
        let (runtime, source) = (
            include_str!("runtime/trace.py"),
            serde_json::Value::from(code.text),
        );
        format!(
            "{runtime}{}trace({source}, {steps})\n",
            unused_imports(code)
        )
    })),
    idioms: IDIOMS,
};

fn role(kind: &str) -> NodeRole {
    match kind {
        "module" => NodeRole::Script,
        "function_definition" | "lambda" => NodeRole::Function,
        "block" => NodeRole::Block,
        "if_statement" | "elif_clause" => NodeRole::If,
        "else_clause" | "except_clause" => NodeRole::Else,
        "for_statement" | "while_statement" => NodeRole::Loop,
        "case_clause" => NodeRole::Case,
        "return_statement" => NodeRole::Return,
        "break_statement" => NodeRole::Break,
        "continue_statement" => NodeRole::Continue,
        "expression_statement" => NodeRole::Statement,
        "list_comprehension"
        | "set_comprehension"
        | "dictionary_comprehension"
        | "generator_expression" => NodeRole::Comprehension,
        "assignment" | "augmented_assignment" => NodeRole::Assignment,
        "binary_operator" | "boolean_operator" | "comparison_operator" => NodeRole::Binary,
        "unary_operator" | "not_operator" => NodeRole::Unary,
        "parenthesized_expression" => NodeRole::Parenthesized,
        "call" => NodeRole::Call,
        "argument_list" => NodeRole::Arguments,
        "list" | "tuple" | "set" | "dictionary" | "expression_list" | "pattern_list"
        | "tuple_pattern" => NodeRole::List,
        "subscript" => NodeRole::Index,
        "attribute" => NodeRole::Member,
        "identifier" => NodeRole::Name,
        "integer" | "float" => NodeRole::Number,
        "string" => NodeRole::Text,
        "true" | "false" => NodeRole::Truth,
        "import_statement" | "import_from_statement" => NodeRole::Import,
        _ => NodeRole::Other,
    }
}

fn runtime(code: &Code<'_>, settings: RuntimeSettings) -> Wrap {
    let first = (parts(code.root()).into_iter()).find(|&part| !code.must_lead(part));
    let text = format!(
        "{}_judge_hit, _judge_operands, _judge_angel = _judge_start({}, {}, {})\n",
        COVERAGE, settings.counters, settings.watched, settings.budget
    );
    Wrap::new(
        first.map_or(0, |first| first.start_byte())..code.text.len(),
        text,
        "",
    )
}

fn declared_by<'t>(_: &Code<'_>, node: Node<'t>) -> Vec<Node<'t>> {
    match node.kind() {
        "assignment" | "for_statement" | "for_in_clause" => fields(node, "left"),
        "parameters" | "lambda_parameters" => parts(node),
        _ => Vec::new(),
    }
}
